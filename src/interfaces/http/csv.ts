import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { csvLines } from '../responses/csv-output.js';
import { allItems, MAX_PAGE_SIZE, type Page } from '../../domain/paging.js';
import type { Call, Endpoint } from './endpoint.js';
import { commonHeaders, STALLED_READER_MS } from './reply.js';

export const formatSchema = z.object({
  format: z
    .enum(['json', 'csv'])
    .optional()
    .describe('`csv` gives the whole list, as does `Accept: text/csv`.'),
});

export function wantsCsv({ headers }: IncomingMessage, format: string | undefined): boolean {
  if (format !== undefined) return parse(formatSchema, { format }).format === 'csv';
  return /^\s*text\/csv\b/i.test(headers.accept ?? '');
}

/** Streams the whole list. A failure halfway breaks the connection, so that a part cannot pass for all of it. */
export async function sendCsv(
  response: ServerResponse,
  { name, columns, rowOf, rowsIn, isWhole }: NonNullable<Endpoint['csv']>,
  handle: Endpoint['handle'],
  call: Call,
): Promise<void> {
  const list = async (cursor?: string): Promise<Page<Record<string, unknown>>> => {
    const query = isWhole ? call.query : { ...call.query, cursor, limit: MAX_PAGE_SIZE };
    const answer = (await handle({ ...call, query })) as Page<never>;
    return { items: (rowsIn?.(answer) ?? answer.items) as never[], next: isWhole ? null : answer.next };
  };
  // Asked before the headers go out, so that a refusal is an ordinary error.
  const first = await list();
  response.setTimeout(STALLED_READER_MS).writeHead(200, {
    ...commonHeaders(call.caller.traceId, 'text/csv; charset=utf-8'),
    'Content-Disposition': `attachment; filename="${name}.csv"`,
  });
  const rows = allItems(async ({ cursor }) => (cursor === undefined ? first : list(cursor)));
  await pipeline(csvLines(columns, rows, rowOf), response);
}
