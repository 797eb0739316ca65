import { join } from 'node:path';
import { messageOf } from '../../domain/errors.js';
import type { Logger } from '../../process/logger.js';
import type { Settings } from '../../process/settings.js';
import type { DamageList } from '../../stores/log/damage.js';
import { SnapshotFile } from '../../stores/snapshots/snapshot-file.js';
import { Snapshots } from './snapshots.js';

/** The snapshots of the configured log. Nothing is opened until one is needed. Close their `store` afterwards. */
export function openSnapshots(settings: Settings, logger?: Logger, damage?: DamageList): Snapshots {
  const file = snapshotFileOf(settings);
  const onFailure = (error: unknown): void =>
    logger?.warn({ file, error: messageOf(error) }, 'snapshots failed');
  return new Snapshots(new SnapshotFile(file, onFailure), { damage, onFailure });
}

export function snapshotFileOf(
  { LEDGER_DATA_DIR, EVENTSTORE_URL, EVENTSTORE_STREAM_PREFIX }: Settings,
  name = 'snapshots',
): string {
  const prefix = EVENTSTORE_URL === undefined ? '' : encodeURIComponent(EVENTSTORE_STREAM_PREFIX);
  return join(LEDGER_DATA_DIR, `${prefix}${name}.db`);
}
