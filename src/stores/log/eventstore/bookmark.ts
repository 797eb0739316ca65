import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';

/** A shorter stretch of the log is searched in a fraction of a second. */
const WORTH_SAVING_BYTES = 16 * 1024 * 1024;

const bookmarkSchema = z.object({
  id: z.string(),
  position: z.number(),
  prepare: z.number(),
  streams: z.array(z.string()),
});

/** The streams that a search found, up to and including one event of `$all`. */
export type Bookmark = z.infer<typeof bookmarkSchema>;

export interface BookmarkKeeper {
  get(): Promise<Bookmark | undefined>;
  set(bookmark: Bookmark): Promise<void>;
}

/** The file spares the next process a search of the whole log. It may be missing, torn or unwritable. */
export function keepBookmark(file: string | undefined): BookmarkKeeper {
  let current: Bookmark | undefined;
  let savedAt = 0;

  async function load(path: string): Promise<Bookmark> {
    const saved = bookmarkSchema.parse(JSON.parse(await readFile(path, 'utf8')));
    savedAt = saved.position;
    return saved;
  }

  async function save(path: string, bookmark: Bookmark): Promise<void> {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, JSON.stringify(bookmark));
    savedAt = bookmark.position;
  }

  return {
    get: async () => (current ??= file ? await load(file).catch(() => undefined) : undefined),
    async set(bookmark) {
      current = bookmark;
      if (!file || Math.abs(bookmark.position - savedAt) < WORTH_SAVING_BYTES) return;
      await save(file, bookmark).catch(() => {});
    },
  };
}
