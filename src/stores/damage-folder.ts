import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageSchema } from '../domain/issues.js';
import { DamageList, type Damage } from './log/damage.js';

const MAX_FILES = 1000;

const damageSchema = z.object({ stream: z.string(), revision: z.int().min(0), problem: messageSchema });

const nameOf = (stream: string): string => `${encodeURIComponent(stream)}.json`;

/**
 * A list that the processes of one data folder share, with a file for each stream. So `status` knows what a server
 * has seen, and a server what `verify` has. A file only has its stream read again, and so can be deleted at any time.
 */
export class DamageFolder extends DamageList {
  constructor(private readonly folder: string) {
    super();
    this.load();
  }

  /** Adds what other processes have seen. */
  load(): void {
    const known = new Set([...this.keys()].map(nameOf));
    for (const name of attempt(() => readdirSync(this.folder)) ?? []) {
      if (known.has(name)) continue;
      const damage = attempt(() =>
        damageSchema.parse(JSON.parse(readFileSync(join(this.folder, name), 'utf8'))),
      );
      if (damage) super.set(damage.stream, damage);
    }
  }

  override set(stream: string, damage: Damage): this {
    if (this.size < MAX_FILES) {
      attempt(() => mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
      attempt(() =>
        writeFileSync(join(this.folder, nameOf(stream)), JSON.stringify(damage), { mode: 0o600 }),
      );
    }
    return super.set(stream, damage);
  }

  override delete(stream: string): boolean {
    if (this.has(stream)) attempt(() => rmSync(join(this.folder, nameOf(stream))));
    return super.delete(stream);
  }
}

/** Whatever is wrong with the folder, this process still stops the streams that it has seen damaged itself. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
