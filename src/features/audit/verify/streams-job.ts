import { defineJob } from '../../../ledger/background/job.js';
import { BookmarkFile } from '../../../ledger/bookmarks/bookmark-file.js';
import { openSnapshots } from '../../../ledger/snapshots/open-snapshots.js';
import { ExpectedDigests, type DigestTerms } from '../../../stores/tables/compare/index.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import { StreamAudits, type Share } from './stream-audits.js';

/** Hides the round trips to EventStoreDB. */
const REMOTE_ACCOUNTS_AT_ONCE = 8;

interface StreamsInput extends Share {
  readonly terms: DigestTerms | undefined;
  /** That includes bookmarks. */
  readonly comparesSnapshots: boolean;
}

/** Audits one thread's share of a log's streams, and digests the rows that they give. */
export const streamsJob = defineJob(
  import.meta.url,
  async (
    { log, settings, logger, snapshots: shared },
    { terms, comparesSnapshots, ...share }: StreamsInput,
    { onProgress },
  ) => {
    const findings = new Findings();
    const rows = terms && new ExpectedDigests(terms);
    const snapshots = comparesSnapshots ? (shared ?? openSnapshots(settings)).readOnly() : undefined;
    const bookmarks = snapshots && new BookmarkFile({ settings, logger });
    const history = { ...logHistory(log, undefined, findings), snapshots, bookmarks };
    const audits = new StreamAudits(history, share, findings, { rows, onProgress });
    const audited = await audits
      .run(log.kind === 'embedded' ? 1 : REMOTE_ACCOUNTS_AT_ONCE)
      .finally(() => bookmarks?.close())
      .finally(() => shared ?? snapshots?.store.close());
    return { audited, digests: rows?.finish(), found: findings.found() };
  },
);
