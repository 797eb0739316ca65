import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/**
 * For the CLI's own process, since the library leaves a host's heap alone. Together these give a tenth more single
 * conversions a second, and a quarter more in batches.
 */
export function tuneHeap(): void {
  // A batch's objects outlive one collection, from which V8 would conclude that all their kind belong in the old
  // generation. Four times as much then ends up there.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // With the projections on one core and requests on the other, a helper would only keep the collector waiting.
  if (availableParallelism() <= 2) setFlagsFromString('--no-parallel-scavenge');
}
