import type { Replay } from '../../src/features/audit/schemas.js';
import { describeReplay } from '../../src/interfaces/cli/describe-replay.js';
import type { Language } from '../../src/messages/message.js';
import { followSheet } from './calculator.js';

/** What `fund-ledger replay` prints, once a calculator has followed it, and the figures that it found. */
export function printed(replay: Replay, language: Language = 'en') {
  const blocks = describeReplay(replay, { language, place: 'cli' });
  // The heading and the events come first, and a reader may take no figure from them.
  const figures = followSheet(blocks.slice(2, -1).join('\n'));
  return { text: blocks.join('\n'), figures };
}
