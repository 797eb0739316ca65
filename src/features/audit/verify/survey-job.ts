import { defineJob } from '../../../ledger/background/job.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import { survey, type Seals } from './survey.js';

/** Surveys the log up to `last`. */
export const surveyJob = defineJob(
  import.meta.url,
  async ({ log }, { last, ...seals }: Seals & { readonly last: StoredEvent | undefined }, { onProgress }) => {
    const findings = new Findings();
    const history = logHistory(log, last, findings);
    return { survey: await survey(history, seals, findings, onProgress), found: findings.found() };
  },
);
