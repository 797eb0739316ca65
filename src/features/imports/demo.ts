import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { AssembledLedger } from '../../create-ledger.js';
import { tradingDayFrom } from '../../domain/catalog/calendar.js';
import { addDays, dateOf, type IsoDate } from '../../domain/dates.js';
import { LedgerError } from '../../domain/errors.js';
import { CATALOG_STREAM } from '../../domain/streams.js';
import type { Message } from '../../messages/message.js';
import { LOG_START, type EventLog } from '../../stores/log/event-log.js';
import { envelopeOf } from '../../stores/log/framing.js';
import { awaitsDemoActions, runDemoActions } from './demo-actions.js';
import type { ImportKind } from './schemas.js';
import { demo as say } from './wording.js';

/** On the day that the demo is loaded, this gives 53456.95 shares. */
export const DEMO_REQUEST = {
  customer_id: 'CUST-1001',
  trade_type: 'convert',
  from_product_id: 'PROD-110022',
  to_product_id: 'PROD-003095',
  qty: '50000.00',
  client_request_id: 'demo-1',
} as const;

/** The demo's `EXCHANGE_TA_CODE`, unless that is set. */
export const DEMO_REGISTRAR = '99';

/** The first event of a demo ledger carries both, and nothing else gives this pair. */
const DEMO_CALLER = { actor: 'demo', traceId: 'demo-seeds' };

const LAST_PUBLISHED_YEAR = 2026;

const KINDS: ImportKind[] = [
  'products',
  'fees',
  'subscription-fees',
  'navs',
  'distributors',
  'customers',
  'lots',
  'holdings',
  'watchlist',
  'calendar',
];

/** The dividend and the split go ex on the first trading day from this many days before the demo is loaded. */
const DAYS_SINCE_EX = 20;

/** These need the calendar. Their days are counted from the ex-date. */
const EX_DATE_FILES: [ImportKind, fileName: string][] = [
  ['dividends', 'dividends.csv'],
  ['splits', 'splits.csv'],
  ['navs', 'navs-around-ex-date.csv'],
];

interface DemoOutcome {
  readonly notes: Message[];
}

/** Imports `seeds/`. It completes an interrupted load, and leaves a demo that is in use alone. */
export async function loadDemo(ledger: AssembledLedger): Promise<DemoOutcome> {
  const { log, core } = ledger.services;
  const today = dateOf(core.now());
  const loadedOn = (await firstLoadOf(log)) ?? today;
  const load = async (kind: ImportKind, fileName: string, day: IsoDate): Promise<unknown> =>
    ledger.importFile({ kind, fileName, content: await seed(fileName, day) }, DEMO_CALLER);

  // The calendar comes last, so a ledger that has it has all of these.
  const isComplete = (await core.catalog()).calendarYears.has(LAST_PUBLISHED_YEAR);
  if (!isComplete) for (const kind of KINDS) await load(kind, `${kind}.csv`, loadedOn);

  const year = Number(today.slice(0, 4));
  const catalog = await core.catalog();
  const exFrom = awaitsDemoActions(catalog) ? addDays(loadedOn, -DAYS_SINCE_EX) : undefined;
  const earlier = exFrom ? [exFrom, loadedOn].map((day) => Number(day.slice(0, 4))) : [];
  const unpublished = [...new Set([...earlier, year, year + 1])].filter(
    (each) => !catalog.calendarYears.has(each),
  );
  for (const each of unpublished) await load('calendar', 'calendar-made-up.csv', `${each}-01-01`);
  if (exFrom) {
    const exDate = tradingDayFrom(await core.catalog(), exFrom);
    await load('income', 'income.csv', loadedOn);
    for (const [kind, fileName] of EX_DATE_FILES) await load(kind, fileName, exDate);
    await runDemoActions(core, exDate, DEMO_CALLER);
  }
  const notes = [
    ...(unpublished.length > 0 ? [say.madeUp({ years: unpublished })] : []),
    ...(loadedOn < today ? [say.aged({ date: loadedOn })] : []),
  ];
  return { notes };
}

/** The day on which this log became a demo, or nothing if it is empty. */
async function firstLoadOf(log: EventLog): Promise<IsoDate | undefined> {
  if (log.kind !== 'embedded') {
    throw new LedgerError('STATE_CONFLICT', say.embeddedOnly());
  }
  const [first] = await log.readAll(LOG_START, 1);
  if (!first) return undefined;
  const envelope = first.stream === CATALOG_STREAM ? envelopeOf(first) : undefined;
  if (envelope?.actor === DEMO_CALLER.actor && envelope.trace_id === DEMO_CALLER.traceId)
    return dateOf(Date.parse(envelope.at));
  throw new LedgerError('STATE_CONFLICT', say.otherData());
}

/** A seed file with its `{day-3}`, `{day+365}` and `{year}` filled in. */
async function seed(fileName: string, day: IsoDate): Promise<Buffer> {
  const template = await readFile(createRequire(import.meta.url).resolve(`#seeds/${fileName}`), 'utf8');
  const dated = template.replaceAll(/\{day([-+]\d+)\}/g, (_, days: string) => addDays(day, Number(days)));
  return Buffer.from(dated.replaceAll('{year}', day.slice(0, 4)));
}
