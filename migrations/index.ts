import { CORE_TABLES } from './001-core.js';
import { REFERENCE_TABLES } from './002-reference.js';
import { RISK_TABLES } from './003-risk.js';
import { CORE_PROGRESS, RISK_PROGRESS } from './004-progress.js';
import { RECORDS } from './005-records.js';
import { CORE_DISTRIBUTORS, RISK_DISTRIBUTORS } from './006-distributors.js';
import { CORE_MOVEMENTS, RISK_MOVEMENTS } from './007-movements.js';
import { WEBHOOKS } from './008-webhooks.js';
import { CONFIRMATIONS_DUE } from './009-exchange.js';
import { SEARCH_TERMS } from './010-search.js';
import { POSTING_SUMS } from './011-posting-sums.js';
import { ASSESSMENTS } from './012-assessments.js';
import { EVENING } from './013-evening.js';
import type { Migration } from './migration.js';

/** Each database's migrations, oldest first. One that has been released is never edited. */
export const MIGRATIONS: Readonly<Record<'core' | 'agent', readonly Migration[]>> = {
  core: [
    { name: '001-core', creates: CORE_TABLES },
    { name: '002-reference', creates: REFERENCE_TABLES },
    CORE_PROGRESS,
    CORE_DISTRIBUTORS,
    CORE_MOVEMENTS,
    SEARCH_TERMS,
    POSTING_SUMS,
    ASSESSMENTS,
  ],
  agent: [
    { name: '003-risk', creates: RISK_TABLES },
    RISK_PROGRESS,
    RECORDS,
    RISK_DISTRIBUTORS,
    RISK_MOVEMENTS,
    WEBHOOKS,
    CONFIRMATIONS_DUE,
    EVENING,
  ],
};
