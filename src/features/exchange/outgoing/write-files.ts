import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { z } from 'zod';
import { isTradingDay, tradingDayFrom } from '../../../domain/catalog/calendar.js';
import type { Catalog } from '../../../domain/catalog/catalog.js';
import { distributorOf } from '../../../domain/catalog/distributors.js';
import { dateOf } from '../../../domain/dates.js';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { DIRECT } from '../../../domain/units.js';
import { readAccount } from '../../../ledger/history.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import { fileError } from '../../../process/file-error.js';
import { indexFileName } from '../format/names.js';
import { writeIndexFile } from '../format/write.js';
import type { Progress, writeRequestSchema, WriteReport } from '../schemas.js';
import { say } from '../wording.js';
import { AccountDay, type Outgoing } from './account-day.js';
import { AccountList, findAccounts } from './accounts.js';
import { fundsAccruing, type FileDay } from './balances.js';
import { FileDays } from './days.js';
import { DataDraft, Drafts } from './drafts.js';
import { checkActionsFinished, fundRecords } from './funds.js';

type Request = z.output<typeof writeRequestSchema> & Progress & Abortable & { readonly registrar: string };

const INDEXES = [
  ['OFJ', ['07']],
  ['OFI', ['02', '04', '05', '06']],
] as const;

const ACCOUNTS_IN_A_TURN = 100;

export async function writeFiles(services: LedgerServices, request: Request): Promise<WriteReport> {
  const { date, distributor, registrar, folder } = request;
  const catalog = await services.core.catalog();
  const version = distributorOf(catalog, distributor).exchange_version;
  const day = fileDayOf(catalog, request, services.core.now());
  const header = { version, sender: registrar, receiver: distributor, date };
  const [accounts, drafts] = [new AccountList(), new Drafts(folder)];
  try {
    checkActionsFinished(day, await findAccounts(services.tables, day, accounts));
    checkDayFixed(day);
    const data = {
      '02': await DataDraft.start(drafts, { ...header, type: '02' }),
      '04': await DataDraft.start(drafts, { ...header, type: '04' }),
      '05': await DataDraft.start(drafts, { ...header, type: '05' }),
      '06': await DataDraft.start(drafts, { ...header, type: '06' }),
      '07': await DataDraft.start(drafts, { ...header, type: '07' }),
    };
    for await (const [type, values] of accountRecords(services, day, accounts, request))
      await data[type].add(values);
    for await (const values of fundRecords(services, day)) await data['07'].add(values);
    for (const draft of Object.values(data)) await draft.end();
    const files = Object.values(data).map(({ name, records }) => ({ name, records }));
    for (const [prefix, types] of INDEXES) {
      const name = indexFileName({ ...header, prefix });
      await (
        await drafts.start(name)
      ).writeFile(
        writeIndexFile(
          header,
          types.map((type) => data[type].name),
        ),
      );
      files.push({ name, records: types.length });
    }
    await drafts.publish();
    return { date, distributor_id: distributor, version, files };
  } catch (error) {
    await drafts.discard();
    throw error instanceof Error && 'syscall' in error ? fileError('write', folder, error) : error;
  } finally {
    accounts.close();
  }
}

function fileDayOf(catalog: Catalog, { date, distributor }: Request, now: number): FileDay {
  if (distributor === DIRECT) throw validationFailed({ field: 'distributor', message: say.ownCounter() });
  if (!isTradingDay(catalog, date))
    throw validationFailed({
      field: 'date',
      message: say.noTradingDay({ date: tradingDayFrom(catalog, date) }),
    });
  const days = new FileDays(catalog);
  const dayBefore = days.before(date);
  if (dayBefore > dateOf(now))
    throw validationFailed({ field: 'date', message: say.notYetDealt({ date: dayBefore }) });
  return {
    catalog,
    days,
    distributorId: distributor,
    date,
    dayBefore,
    accruing: fundsAccruing(catalog, dayBefore),
  };
}

/** Until then, whatever is stored joins the day. A ledger that has not begun to deal can still answer for accounts. */
function checkDayFixed({ catalog, days, date, dayBefore }: FileDay): void {
  const fixed = days.fixedThrough(catalog.revision);
  if (fixed === '' || fixed >= dayBefore) return;
  const message = say.couldChange({ confirm_date: date, date: dayBefore });
  throw new LedgerError('STATE_CONFLICT', message, { date: dayBefore });
}

/** One account at a time and straight from its stream, so memory is flat. */
async function* accountRecords(
  { log }: LedgerServices,
  day: FileDay,
  accounts: AccountList,
  { onProgress, signal }: Request,
): AsyncGenerator<Outgoing> {
  let done = 0;
  for (const customerId of accounts) {
    const account = new AccountDay(customerId, day);
    for await (const decision of readAccount(log, customerId)) yield* account.add(decision);
    yield* account.finish();
    if (++done % ACCOUNTS_IN_A_TURN > 0) continue;
    onProgress?.(done, accounts.size);
    await letOthersRun();
    signal?.throwIfAborted();
  }
}
