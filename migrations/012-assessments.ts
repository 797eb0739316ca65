import type { Migration } from './migration.js';

export const ASSESSMENTS: Migration = {
  name: '012-assessments',
  extends: { core_customer: { indexes: { assessment: ['risk_level', 'risk_expires_at'] } } },
};
