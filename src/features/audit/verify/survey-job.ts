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
    const pages = logHistory(log, last, findings).all((done, total) => onProgress?.(done, total, 'hashes'));
    return { survey: await survey(pages, seals, findings), found: findings.found() };
  },
);
