export * from './cells.js';
export {
  exclusive,
  optional,
  required,
  type CellType,
  type Columns,
  type IdFinders,
  type RowOf,
} from './columns.js';
export { distributorFinder } from './distributor-codes.js';
export { fundFinder } from './fund-codes.js';
export { CellProblem, Problems, type Headings } from './problems.js';
export type { Meaning } from './unread-columns.js';
export { readSheet } from './read-sheet.js';
export type { Warnings } from './warnings.js';
