import type { Knex } from 'knex';
import { CORE_TABLES } from './001-core.js';
import { REFERENCE_TABLES } from './002-reference.js';
import { RISK_TABLES } from './003-risk.js';
import { addingProgress } from './004-progress.js';
import { addRecords } from './005-records.js';
import { addDistributorsToCore, addDistributorsToRisk } from './006-distributors.js';
import { addMovementsToCore, addMovementsToRisk } from './007-movements.js';
import { addWebhooks } from './008-webhooks.js';
import { addConfirmationsDue } from './009-exchange.js';
import { addSearchTerms } from './010-search.js';
import { addPostingSums } from './011-posting-sums.js';
import { indexAssessments } from './012-assessments.js';
import { addEvening } from './013-evening.js';
import { createTable, type TableSpec } from './create-table.js';

export interface Migration {
  /** Fixed, so that it is the same from the sources and from the build. */
  readonly name: string;
  readonly up: (knex: Knex) => Promise<void>;
}

/** Each database's migrations, oldest first. One that has been released is never edited. */
export const MIGRATIONS: Readonly<Record<'core' | 'agent', readonly Migration[]>> = {
  core: [
    creating('001-core', CORE_TABLES),
    creating('002-reference', REFERENCE_TABLES),
    { name: '004-progress', up: addingProgress(['core_checkpoint', 'reference_checkpoint'], 'core_tally') },
    { name: '006-distributors', up: addDistributorsToCore },
    { name: '007-movements', up: addMovementsToCore },
    { name: '010-search', up: addSearchTerms },
    { name: '011-posting-sums', up: addPostingSums },
    { name: '012-assessments', up: indexAssessments },
  ],
  agent: [
    creating('003-risk', RISK_TABLES),
    { name: '004-progress', up: addingProgress(['risk_checkpoint'], 'risk_tally') },
    { name: '005-records', up: addRecords },
    { name: '006-distributors', up: addDistributorsToRisk },
    { name: '007-movements', up: addMovementsToRisk },
    { name: '008-webhooks', up: addWebhooks },
    { name: '009-exchange', up: addConfirmationsDue },
    { name: '013-evening', up: addEvening },
  ],
};

function creating(name: string, tables: Readonly<Record<string, TableSpec>>): Migration {
  return {
    name,
    async up(knex) {
      for (const [table, spec] of Object.entries(tables)) await createTable(knex, table, spec);
    },
  };
}
