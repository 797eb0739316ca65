import { isDefinite, type Attempt } from '../workload/history.js';
import type { LogStore } from '../world/faulty-log.js';
import { matches, Violation } from './violation.js';

/** So large that it shows in any sum or difference too. */
export const FORGED = '98765432109.87';

export function checkNothingForged(where: string, value: unknown) {
  if (/\d{9}\.\d\d/.test(JSON.stringify(value) ?? ''))
    throw new Violation('nothing forged', `${where} has the forged figure`, value);
}

export function isListedAsStopped({ answer, damage }: Attempt, customer_id: string) {
  const isListed = answer.stopped_accounts.some((listed: object) => matches({ customer_id }, listed));
  return isListed && damage?.altered === customer_id;
}

/** What a call may come to while the log is older or altered, and only then. */
export function checkDamage(
  attempt: Attempt,
  attempts: ReadonlyMap<string, Attempt>,
  store: LogStore,
  count: (what: string) => void,
) {
  const { id, job, outcome, answer, damage } = attempt;
  // `verify` has to show what it found.
  if (damage?.altered && job.type !== 'verify') checkNothingForged(`the answer to ${id}`, answer);
  if (outcome === 'STREAM_UNREADABLE') {
    const mayStop =
      'customer' in job
        ? [job.customer, job.type === 'transfer' && job.transfer.receiver].includes(damage?.altered ?? '')
        : damage?.altered;
    if (!mayStop || job.type === 'confirmation run' || job.type === 'carry run')
      throw new Violation('damage is contained', `${id} was stopped by a stream that it does not need`);
  }
  if (damage?.kept === undefined || !('customer' in job)) return;
  const witness = witnessOfLoss(attempt, damage.kept, [...attempts.values()], store);
  if (!witness) return;
  count(`loss seen by ${witness === 'a checkpoint' ? witness : 'its node'}`);
  if (isDefinite(outcome) || store.turnedAway.has(id))
    throw new Violation(
      'a loss stops the node',
      `${id} went on, though ${witness} had shown it a lost event`,
    );
}

/** A node that answers about an account has written that call's events, and read the account and the catalog. */
function witnessOfLoss(attempt: Attempt, kept: number, attempts: readonly Attempt[], store: LogStore) {
  if (attempt.checkpointLength > kept) return 'a checkpoint';
  const earlier = attempts.slice(0, attempts.indexOf(attempt)).find(({ id, node, job, outcome, ...call }) => {
    if (node !== attempt.node || call.damage || !('customer' in job) || !isDefinite(outcome)) return false;
    const streams = ['catalog', `account-${job.customer}`];
    return (
      store.events.slice(kept, call.from).some(({ stream }) => streams.includes(stream)) ||
      store.events.slice(kept, call.to).some(({ metadata }) => JSON.parse(metadata).trace_id === id)
    );
  });
  return earlier?.id;
}
