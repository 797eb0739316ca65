import { setFlagsFromString } from 'node:v8';

let holders = 0;

/**
 * V8 lets its heap grow to four times what is live before it collects, which turns a million rows into
 * gigabytes. This has it collect sooner while `work` runs, and only then, since that costs trades some speed.
 */
export async function withTightHeap<Value>(work: () => Promise<Value>): Promise<Value> {
  if (holders++ === 0) setFlagsFromString('--heap-growing-percent=25');
  try {
    return await work();
  } finally {
    if (--holders === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}
