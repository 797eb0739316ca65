import { LedgerError } from '../../../domain/errors.js';
import { verbatim } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { render } from '../../../messages/render.js';
import { worded } from '../../../messages/worded.js';
import { say } from './wording.js';

/** A field of a record, by the standard's name, or what a line of the header holds. */
export type Part = string | Message;

export function fileProblem(
  file: string,
  line: number,
  where: Part | undefined,
  problem: Message,
): LedgerError {
  const part = typeof where === 'string' ? verbatim(where) : where;
  const message = part ? say.atPart({ file, line, part, problem }) : say.atLine({ file, line, problem });
  const details = { file, line, field: part && render(part), ...worded({ part, problem }) };
  return new LedgerError('VALIDATION_FAILED', message, details);
}
