export * from './cells.js';
export { optional, required, type Columns, type RowOf } from './columns.js';
export { fundFinder } from './fund-codes.js';
export { Problems } from './problems.js';
export { readSheet } from './read-sheet.js';
