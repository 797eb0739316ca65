export { assertHas } from '../../support/assert-has.js';
export {
  BOND,
  convert,
  CUSTOMER,
  dividendOf,
  MONEY,
  MONEY_FUND,
  redeem,
  splitOf,
  STOCK,
  subscribe,
  type LotSeed,
} from '../../support/example.js';
export * from './commands.js';
export * from './facts.js';
export * from './given.js';
