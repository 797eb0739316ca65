export * from './cells.js';
export { exclusive, optional, required, type CellType, type Columns, type RowOf } from './columns.js';
export { fundFinder } from './fund-codes.js';
export { CellProblem, Problems } from './problems.js';
export { readSheet } from './read-sheet.js';
