export { compareGroup } from './compare-group.js';
export { compareTables } from './compare-tables.js';
export type { TableDifference } from './difference.js';
export { strayRows } from './stray-rows.js';
export { ExpectedDigests, type Digests, type DigestTerms, type StreamRows } from './digests.js';
export { openStoredDigests, type QuickComparison } from './stored-digests.js';
