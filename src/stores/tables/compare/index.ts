export { compareGroup } from './compare-group.js';
export { compareTables } from './compare-tables.js';
export type { TableDifference } from './difference.js';
export { strayRows } from './stray-rows.js';
