import type { Knex } from 'knex';
import { core } from '../../../projections/core/core.js';
import { coreHolding } from '../../../projections/core/tables.js';
import type { Projection } from '../../../projections/projection.js';
import { reference } from '../../../projections/reference/reference.js';
import { coreCustomer } from '../../../projections/reference/tables.js';
import type { IsoDate } from '../../domain/dates.js';
import type { Customer } from '../../domain/kinds/customer/events.js';
import type { Settings } from '../../process/settings.js';
import { within } from '../../process/waiting.js';
import type { EventLog, StoredEvent } from '../log/event-log.js';
import { readStanding } from './runner/progress.js';
import { withConnections, type Connections } from './sql/connections.js';
import { whenUnlocked } from './sql/database.js';

const ANSWER_WAIT_MS = 3000;

/** How far past a projection that is behind it looks. */
const LOOK_AHEAD = { pages: 20, events: 100 };

/** Each is undefined if it cannot be told. */
export interface Holders {
  readonly exist?: boolean | undefined;
  readonly areAssessed?: boolean | undefined;
  readonly haveHadShares?: boolean | undefined;
}

interface Sought {
  readonly projection: Projection;
  readonly rows: (db: Knex) => Knex.QueryBuilder;
  /** Whether an event that the projection has not reached would give such a row. */
  readonly isIn: (event: StoredEvent) => boolean;
}

/**
 * Whether there is any customer, any with one of some risk levels today, and any holding. Each question stops at the
 * first row of an index. It neither waits for the tables nor moves them, and never rejects.
 */
export async function probeHolders(
  settings: Settings,
  log: EventLog,
  levels: readonly string[],
  today: IsoDate,
): Promise<Holders> {
  const isCustomer = ({ type }: StoredEvent): boolean =>
    type === 'CustomerRegistered' || type === 'CustomerUpdated';
  const mayBuy = ({ risk_level, risk_expires_at }: Customer): boolean =>
    levels.includes(risk_level ?? '') && (risk_expires_at ?? '') >= today;
  const sought: Sought[] = [
    { projection: reference, rows: (db) => db(coreCustomer.name), isIn: isCustomer },
    {
      projection: reference,
      rows: (db) => db(coreCustomer.name).whereIn('risk_level', levels).where('risk_expires_at', '>=', today),
      isIn: (event) => isCustomer(event) && mayBuy(JSON.parse(event.data) as Customer),
    },
    {
      projection: core,
      rows: (db) => db(coreHolding.name),
      isIn: ({ type }) => type === 'OpeningLotsLoaded' || type === 'LotCredited',
    },
  ];
  const looking = withConnections(settings, (own) =>
    Promise.all(sought.map((each) => exists(own, log, each).catch(() => undefined))),
  );
  const [exist, areAssessed, haveHadShares] = (await within(ANSWER_WAIT_MS, looking)) ?? [];
  return { exist, areAssessed, haveHadShares };
}

async function exists(
  { writer }: Connections,
  log: EventLog,
  { projection, rows, isIn }: Sought,
): Promise<boolean | undefined> {
  const db = await writer(projection);
  // Read first, so that no event falls between the table and the log.
  let { position } = (await readStanding(db, projection)).progress;
  if (await whenUnlocked(() => rows(db).first<object | undefined>('customer_id'))) return true;
  for (let page = 0; page < LOOK_AHEAD.pages; page++) {
    const events = await log.readAll(position, LOOK_AHEAD.events);
    if (events.some(isIn)) return true;
    if (events.length < LOOK_AHEAD.events) return false;
    position = events.at(-1)?.position ?? position;
  }
  return undefined;
}
