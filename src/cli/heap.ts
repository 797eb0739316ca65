import { availableParallelism } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** Roughly how much garbage may gather between two full collections. */
const GARBAGE_BYTES = 200 * 1024 * 1024;
const MAX_GROWTH_PERCENT = 300;
const REVIEW_MS = 250;

/** For the CLI's own process. The library leaves a host's heap alone. */
export function tuneHeap(): void {
  // Cached accounts keep a few decimals, from which V8 would conclude that all belong in the old generation.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // With the projections on one core and requests on the other, a helper would only keep the collector waiting.
  if (availableParallelism() <= 2) setFlagsFromString('--no-parallel-scavenge');
  // V8 lets a heap grow to four times what is live. That is quick for a small one, and gigabytes for a large one.
  setInterval(() => {
    const percent = Math.ceil((100 * GARBAGE_BYTES) / getHeapStatistics().used_heap_size);
    setFlagsFromString(`--heap-growing-percent=${Math.min(MAX_GROWTH_PERCENT, percent)}`);
  }, REVIEW_MS).unref();
}
