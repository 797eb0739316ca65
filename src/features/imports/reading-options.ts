import { z } from 'zod';
import { validationFailed } from '../../domain/errors.js';
import { say } from './sheet/wording.js';

const MAX_HEADERS = 200;
const header = z.string().trim().min(1).max(200);

/** How to read a file, whatever it holds. */
export const readingShape = {
  /** Detected unless given. */
  encoding: z.string().max(40).optional(),
  /** The file's own header for a column, such as `{ nav: '净值' }`. */
  columns: z.record(z.string().max(40), header).optional(),
  /** The headers of columns to pass over, whatever they say. */
  ignore: z.array(header).max(MAX_HEADERS).optional(),
};

export type ReadingOptions = z.output<z.ZodObject<typeof readingShape>>;
export type OwnHeaders = Omit<ReadingOptions, 'encoding'>;

/** Reads the likes of `nav=净值` and `ignore=状态`, as the CLI and the API take them. */
export function ownHeadersIn(pairs: readonly string[] = []): OwnHeaders {
  const columns = new Map<string, string>();
  const ignore: string[] = [];
  for (const pair of pairs.filter((each) => each.trim())) {
    const [, name, text] = /^\s*(\w+)\s*[=＝](.+)$/s.exec(pair) ?? [];
    if (name === undefined || text === undefined)
      throw validationFailed({ field: 'column', message: say.notAPair() });
    if (columns.has(name)) throw validationFailed({ field: 'column', message: say.twoHeaders({ name }) });
    if (name === 'ignore') ignore.push(text);
    else columns.set(name, text);
  }
  return { columns: Object.fromEntries(columns), ignore };
}
