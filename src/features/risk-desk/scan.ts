import { z } from 'zod';
import { customerOf } from '../../domain/account/account.js';
import { LedgerError } from '../../domain/errors.js';
import { idField } from '../../domain/fields.js';
import { watchlistMatches } from '../../domain/risk/watchlist.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import {
  stoppedAccount,
  stoppedAccountSchema,
  type CustomerName,
  type StoppedAccount,
} from '../../stores/tables/queries/items.js';
import { say } from './wording.js';

/** Without a customer, every customer is scanned. */
export const scanSchema = z.strictObject({ customer_id: idField.optional() });

const text = z.string();

export const scanReportSchema = z.object({
  scanned: z.int(),
  /** Every match, whether this scan or something earlier reported it. */
  matches: z.array(z.object({ customer_id: text, entry_id: text, matched_name: text, similarity: text })),
  alerts_raised: z.int(),
  /** Customers who match, but whose account is damaged and so can take no alert. */
  skipped: z.array(stoppedAccountSchema),
  /** Damaged accounts, whose latest name may not have been scanned. */
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type ScanReport = z.output<typeof scanReportSchema>;

/** Names come from the tables, and only the accounts that match are read. */
export async function scanNames(
  services: LedgerServices,
  { customer_id }: z.output<typeof scanSchema>,
  caller: Caller,
): Promise<ScanReport> {
  const { core } = services;
  const catalog = await core.catalog();
  const { names, stopped } = await namesOf(services, customer_id);
  const report: ScanReport = {
    scanned: names.length,
    matches: [],
    alerts_raised: 0,
    skipped: [],
    stopped_accounts: stopped,
  };
  await core.pace(names, ({ customer_id: id, name }) => {
    for (const match of watchlistMatches(name, catalog)) report.matches.push({ customer_id: id, ...match });
  });
  const matched = new Set(report.matches.map((match) => match.customer_id));
  const screen = async (id: string): Promise<void> => {
    try {
      const { events } = await core.execute(id, { type: 'ScreenName' }, caller);
      report.alerts_raised += events.length;
    } catch (error) {
      report.skipped.push(stoppedAccount(id, error));
    }
  };
  await core.pace(matched, screen);
  return report;
}

/** For a caller that shows no report: a match that got no alert is an error, once all others have theirs. */
export async function scanOrRefuse(services: LedgerServices, caller: Caller): Promise<void> {
  const [first] = (await scanNames(services, {}, caller)).skipped;
  if (!first) return;
  const message = say.noAlert({ customer_id: first.customer_id, cause: first.message_i18n });
  throw new LedgerError('STREAM_UNREADABLE', message);
}

async function namesOf(
  { core, tables }: LedgerServices,
  only?: string,
): Promise<{ names: CustomerName[]; stopped: StoppedAccount[] }> {
  if (only !== undefined) {
    const name = await core.inspect(only, (account) => customerOf(account).name);
    return { names: [{ customer_id: only, name }], stopped: [] };
  }
  await tables.catchUpOn('reference');
  return { names: await tables.customerNames(), stopped: await tables.stoppedAccounts('reference') };
}
