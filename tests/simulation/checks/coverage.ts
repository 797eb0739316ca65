import { FAULTS } from '../world/world.js';
import { CASE_NAMES } from './outcomes.js';

/** Enough seeds for the rarest of these. */
export const LONG_RANGE = 1000;

const outcomes = (call: string, ...endings: string[]) => endings.map((ending) => `${call}: ${ending}`);

/** A long range of seeds in which one of these never happens has stopped testing it. */
export const MUST_HAPPEN = [
  ...FAULTS,
  ...CASE_NAMES,
  ...outcomes('trade', 'ok', 'processing', 'crashed', 'IDEMPOTENCY_UNAVAILABLE', 'IDEMPOTENCY_KEY_REUSED'),
  ...outcomes('trade', 'INSUFFICIENT_SHARES', 'BELOW_MIN_QTY', 'NAV_NOT_READY', 'SUITABILITY_BLOCKED'),
  ...outcomes('trade', 'CLOCK_BEHIND', 'PRODUCT_NOT_SUBSCRIBABLE', 'STREAM_UNREADABLE'),
  ...outcomes('trade', 'DAY_CLOSED', 'PURCHASE_LIMIT_EXCEEDED', 'TOO_MANY_LOTS', 'DISTRIBUTOR_NOT_FOUND'),
  ...outcomes('trade', 'STATE_CONFLICT', 'VALIDATION_FAILED'),
  ...outcomes('adjust', 'ok', 'INSUFFICIENT_SHARES', 'VALIDATION_FAILED'),
  ...outcomes('ratio refused', 'STATE_CONFLICT', 'NAV_NOT_READY'),
  ...outcomes('run with a plan', 'ok', 'STATE_CONFLICT'),
  ...['dry run', 'calendar import', 'distributor import', 'read lots'].flatMap((call) =>
    outcomes(call, 'ok'),
  ),
  ...['run checked against the model', 'run over several days', 'RedemptionDeferred'],
  ...['late order raced the run', 'late order stored after its day was fixed', 'late order confirmed itself'],
  ...outcomes('cancel', 'ok', 'STATE_CONFLICT', 'LEDGER_UNAVAILABLE', 'crashed'),
  ...outcomes('freeze', 'ok', 'INSUFFICIENT_SHARES', 'crashed'),
  ...outcomes('confirmation run', 'ok', 'crashed', 'STATE_CONFLICT', 'PROJECTION_BEHIND'),
  ...outcomes('NAV import', 'ok', 'crashed', 'LEDGER_UNAVAILABLE', 'PROJECTION_BEHIND'),
  ...['expiry run', 'repair', 'rebuild', 'verify'].flatMap((call) => outcomes(call, 'ok', 'crashed')),
  ...['release', 'list groups', 'repair failed', 'terms import', 'dated view', 'status'].flatMap((call) =>
    outcomes(call, 'ok'),
  ),
  ...['ConvertCompleted', 'SubscribeCompleted', 'RedeemCompleted', 'NavCorrected'],
  ...['OrderCancelled', 'OrderFailed', 'OrderExpired', 'RiskCheckFailed', 'RiskCheckPassed'],
  ...['ActionDeclared', 'ActionWithdrawn', 'ActionFinished', 'OrderScaled', 'DividendMethodChosen'],
  ...[
    'declaration changed',
    'income corrected',
    'carry checked against the model',
    'holding passed over by a carry',
  ],
  ...['totals with shares in transit'],
  ...outcomes('trade', 'ACCOUNT_FROZEN'),
  ...outcomes(
    'transfer',
    'ok',
    'crashed',
    'INSUFFICIENT_SHARES',
    'STATE_CONFLICT',
    'ACCOUNT_CLOSED',
    'ACCOUNT_FROZEN',
  ),
  ...['reverse', 'set status'].flatMap((call) => outcomes(call, 'ok', 'STATE_CONFLICT')),
  ...outcomes('carry run', 'ok', 'crashed'),
  ...outcomes('dry carry', 'ok'),
  ...['answer replayed', 'append in conflict', 'stored in doubt', 'rows repaired'],
  ...['snapshot read', 'snapshot superseded', 'page read', 'page missing'],
  ...['loss seen by its node', 'loss seen by a checkpoint'],
];
