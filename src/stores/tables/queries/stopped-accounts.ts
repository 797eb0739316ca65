import type { Knex } from 'knex';
import type { Projection } from '../../../../projections/projection.js';
import { unreadable } from '../../../domain/recognise.js';
import { streamKind, subjectOf } from '../../../domain/streams.js';
import { readStanding } from '../runner/progress.js';
import { stoppedAccount, type StoppedAccount } from './items.js';

export async function stoppedAccounts(db: Knex, projection: Projection): Promise<StoppedAccount[]> {
  const { damaged } = (await readStanding(db, projection)).progress;
  return damaged
    .filter(({ stream }) => streamKind(stream) === 'account')
    .map(({ stream, revision, problem }) =>
      stoppedAccount(subjectOf(stream), unreadable(stream, revision, problem)),
    );
}
