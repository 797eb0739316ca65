import type { TableSpec } from './create-table.js';
import type { Extension, Migration } from './migration.js';

const TALLY: TableSpec = {
  columns: { tally: 'id', subset: 'name', count: 'integer', digest: 'integer' },
  key: ['tally', 'subset'],
};

/** A checkpoint starts without its progress, so the runner goes over the log once more and fills it in. */
const PROGRESS: Extension = { columns: { progress: 'text?', failure: 'text?' } };

export const CORE_PROGRESS: Migration = {
  name: '004-progress',
  extends: { core_checkpoint: PROGRESS, reference_checkpoint: PROGRESS },
  creates: { core_tally: TALLY },
};

export const RISK_PROGRESS: Migration = {
  name: '004-progress',
  extends: { risk_checkpoint: PROGRESS },
  creates: { risk_tally: TALLY },
};
