import { LIMITS, Snapshots, type SnapshotLimits } from '../../../src/ledger/snapshots/snapshots.js';
import type { DamageList } from '../../../src/stores/log/damage.js';
import type { SnapshotStore, StoredSnapshot } from '../../../src/stores/snapshots/snapshot-store.js';
import type { Process, World } from './world.js';

interface Contents {
  readonly snapshots: Map<string, StoredSnapshot>;
  readonly pages: Map<number, { readonly stream: string; readonly text: string }>;
}

/** A data folder's snapshots, and every state that they have been in. It outlives the nodes that use it. */
class Folder {
  now: Contents = { snapshots: new Map(), pages: new Map() };
  readonly past: Contents[] = [];
}

const copyOf = ({ snapshots, pages }: Contents): Contents => ({
  snapshots: new Map(snapshots),
  pages: new Map(pages),
});

/** Snapshots so frequent, and pages so small, that a short run has deep trees. The nodes share a folder, or each has one. */
export function faultySnapshots(world: World) {
  const { random, strikes } = world;
  const shared = random.chance(0.6) ? new Folder() : undefined;
  const folders: Folder[] = [];
  const everyBytes = random.pick([1, 4000, 12_000]);
  const limits: SnapshotLimits = {
    firstAfterBytes: everyBytes,
    everyBytes,
    everyTimesSize: 0,
    cacheBytes: random.pick([1, 1_000_000]),
    heldChars: LIMITS.heldChars,
    inlineChars: random.pick([1, 100, 400]),
    pageChars: random.pick([100, 400]),
    itemsPerPage: random.between(2, 3),
  };

  /** It still parses, so only a checksum can tell. */
  const altered = (text: string) =>
    text.replace(/(?<=\.)\d|(?<=\t)\d/g, (digit) => (digit === '7' ? '3' : '7'));

  function damage(folder: Folder, stream: string, who: string) {
    const { snapshots, pages } = folder.now;
    const snapshot = snapshots.get(stream);
    const page = random.pick([...pages].filter(([, each]) => each.stream === stream));
    if (snapshot && strikes('lost snapshot', who)) {
      if (random.chance(0.2)) folder.now = { snapshots: new Map(), pages: new Map() };
      else if (page && random.chance(0.7)) pages.delete(page[0]);
      else snapshots.delete(stream);
    } else if (snapshot && strikes('aged snapshot', who)) {
      const older = copyOf(random.pick(folder.past));
      folder.now = random.pick([older, { ...older, pages }, { ...older, snapshots }]);
    } else if (snapshot && strikes('corrupt snapshot', who)) {
      if (page && random.chance(0.7)) pages.set(page[0], { stream, text: altered(page[1].text) });
      else if (random.chance(0.5)) snapshots.set(stream, { ...snapshot, body: altered(snapshot.body) });
      else snapshots.set(stream, random.pick([...snapshots.values()]));
    }
  }

  function storeIn(folder: Folder, { name, isAlive }: Process): SnapshotStore {
    return {
      snapshotOf(stream) {
        damage(folder, stream, name);
        if (folder.now.snapshots.has(stream)) world.count('snapshot read');
        return folder.now.snapshots.get(stream);
      },
      page(page) {
        world.count(folder.now.pages.has(page) ? 'page read' : 'page missing');
        return folder.now.pages.get(page)?.text;
      },
      replace(stream, expected, work) {
        if (!isAlive() || strikes('snapshots are locked', name)) return 'busy';
        if (folder.now.snapshots.get(stream)?.checksum !== expected) {
          world.count('snapshot superseded');
          return 'superseded';
        }
        const before = copyOf(folder.now);
        const { snapshots, pages } = folder.now;
        const snapshot = work({
          add(text) {
            // As in SQLite, the number of a deleted page may be given again.
            const page = Math.max(0, ...pages.keys()) + 1;
            pages.set(page, { stream, text });
            return page;
          },
          remove: (page) => void (pages.get(page)?.stream === stream && pages.delete(page)),
          removeAll: () => pages.forEach((each, page) => each.stream === stream && pages.delete(page)),
        });
        if (snapshot) snapshots.set(stream, snapshot);
        else snapshots.delete(stream);
        folder.past.push(before);
        if (strikes('failed snapshot write', name)) {
          folder.now = copyOf(before);
          // A commit can also fail after the save has been answered.
          return random.pick(['failed', 'saved']);
        }
        damage(folder, stream, name);
        return 'saved';
      },
      close: () => undefined,
    };
  }

  return (process: Process, place: number) => (damageList: DamageList) =>
    new Snapshots(storeIn(shared ?? (folders[place] ??= new Folder()), process), {
      damage: damageList,
      limits,
      onFailure: (error) => world.scheduler.fail(error),
    });
}
