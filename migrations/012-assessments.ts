import type { Knex } from 'knex';
import { addIndex } from './add-index.js';

export function indexAssessments(knex: Knex): Promise<void> {
  return addIndex(knex, 'core_customer', 'assessment', ['risk_level', 'risk_expires_at']);
}
