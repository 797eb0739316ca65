import { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { FILE_KINDS } from '../imports/schemas.js';
import { describeFile, type Template } from '../imports/templates.js';

export const fileKindSchema = z.object({ kind: z.enum(FILE_KINDS) });

/** It needs no ledger. */
export async function templateOf(given: string): Promise<Template> {
  const { kind } = parse(fileKindSchema, { kind: given });
  const file =
    kind === 'orders'
      ? (await import('../submissions/trade-file.js')).TRADE_FILE
      : (await import('../imports/kinds/index.js')).KINDS[kind];
  return describeFile(kind, file);
}
