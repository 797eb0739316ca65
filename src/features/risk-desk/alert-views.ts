import { z } from 'zod';
import { isLedgerError } from '../../domain/errors.js';
import type { LedgerCore } from '../../ledger/core.js';
import { alertItemSchema, type AlertItem } from '../../stores/tables/queries/items.js';

const matchSchema = z.object({
  entry_id: z.string().describe('The entry of the watch list.'),
  customer_name: z
    .string()
    .nullable()
    .describe('The customer’s name when it matched. Null if the account cannot be read.'),
  listed_name: z.string().nullable().describe('The entry’s main name now. What matched may be an alias.'),
  list: z.string().nullable().describe('The list that the entry comes from, if its file said.'),
  active: z.boolean().describe('False once the entry has been taken off the list.'),
});

export const alertViewSchema = alertItemSchema.extend({
  watchlist: z.array(matchSchema).describe('One item for each `AML` rule of the alert.'),
});

export type AlertView = Readonly<z.output<typeof alertViewSchema>>;

/** Adds what an officer needs to judge a match of names, which the alert's own event does not hold. */
export async function alertView(core: LedgerCore, alert: AlertItem): Promise<AlertView> {
  const entryIds = alert.rules.flatMap(({ entry_id }) => entry_id ?? []);
  if (entryIds.length === 0) return { ...alert, watchlist: [] };
  const customer_name = await screenedName(core, alert);
  const { watchlist: entries } = await core.catalog();
  const watchlist = entryIds.map((entry_id) => {
    const { name = null, list = null, active = false } = entries.get(entry_id) ?? {};
    return { entry_id, customer_name, listed_name: name, list, active };
  });
  return { ...alert, watchlist };
}

/** One damaged account must not hide the whole queue. */
async function screenedName(core: LedgerCore, { customer_id, alert_id }: AlertItem): Promise<string | null> {
  try {
    return await core.inspect(
      customer_id,
      ({ surveillance }) =>
        surveillance.reportedMatches.find(({ alertId }) => alertId === alert_id)?.customerName ?? null,
    );
  } catch (error) {
    if (isLedgerError(error, 'STREAM_UNREADABLE')) return null;
    throw error;
  }
}
