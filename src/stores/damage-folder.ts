import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { damageSeen, noteDamage, watchDamage, type Damage } from './log/damage.js';
import type { EventLog } from './log/event-log.js';

const LOOK_EVERY_MS = 1000;
const MAX_FILES = 1000;

const damageSchema = z.object({ stream: z.string(), revision: z.int().min(0), problem: z.string() });

/**
 * Lets the processes of one data folder tell each other of damage, with a file for each stream. So `status` knows
 * what a server has seen, and a server what `verify` has. A file only has its stream read again, and so can be
 * deleted at any time. Gives the function that stops it.
 */
export function shareDamage(log: EventLog, dataFolder: string): () => void {
  const folder = join(dataFolder, 'damaged');
  const nameOf = (stream: string): string => `${encodeURIComponent(stream)}.json`;

  function look(): void {
    const known = new Set([...damageSeen(log).keys()].map(nameOf));
    for (const name of attempt(() => readdirSync(folder)) ?? []) {
      if (known.has(name)) continue;
      attempt(() =>
        noteDamage(log, damageSchema.parse(JSON.parse(readFileSync(join(folder, name), 'utf8')))),
      );
    }
  }

  function record(stream: string, damage: Damage | undefined): void {
    const file = join(folder, nameOf(stream));
    if (!damage) return rmSync(file, { force: true });
    if (damageSeen(log).size > MAX_FILES) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, JSON.stringify(damage), { mode: 0o600 });
  }

  look();
  watchDamage(log, (stream, damage) => attempt(() => record(stream, damage)));
  const timer = setInterval(look, LOOK_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    watchDamage(log, undefined);
  };
}

/** Whatever is wrong with the folder, this process still stops the streams that it has seen damaged itself. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
