import { hash } from 'node:crypto';
import { recordedHash } from '../../../stores/log/envelope.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';

const ROWS = 7;
const COLUMNS = 8;
const CELLS = ROWS * COLUMNS;
const CELL_BYTES = 8;

/**
 * Tells which stream changed, without listing any. A stream's name picks one cell in each of 7 rows of 8, and
 * a cell counts its events and sums their hashes. One changed stream spoils 7 cells, which fit one name in
 * two million. It proves nothing: the seal's digest does that.
 */
export class StreamSketch {
  static readonly TEXT_LENGTH = Math.ceil((CELLS * CELL_BYTES) / 3) * 4;

  readonly #cells = Array.from({ length: CELLS }, () => ({ count: 0, sum: 0 }));
  readonly #sealed: Buffer | undefined;
  #stream = '';
  #picked: number[] = [];

  /** Given a sealed sketch, each cell takes only as many events as it had then. */
  constructor(sealed?: string) {
    this.#sealed = sealed === undefined ? undefined : Buffer.from(sealed, 'base64');
  }

  add(event: StoredEvent): void {
    if (event.stream !== this.#stream) this.#picked = cellsOf((this.#stream = event.stream));
    const value = parseInt(recordedHash(event).slice(0, 8), 16);
    for (const index of this.#picked) {
      const cell = this.#cells[index];
      if (!cell || cell.count === this.#sealed?.readUInt32BE(index * CELL_BYTES)) continue;
      cell.count++;
      cell.sum = (cell.sum + value) >>> 0;
    }
  }

  /** Whether every cell of a stream differs from the sealed one. */
  suspects(stream: string): boolean {
    return cellsOf(stream).every((index) => {
      const at = index * CELL_BYTES;
      const cell = this.#cells[index];
      return (
        cell?.count !== this.#sealed?.readUInt32BE(at) || cell?.sum !== this.#sealed?.readUInt32BE(at + 4)
      );
    });
  }

  toString(): string {
    const bytes = Buffer.alloc(CELLS * CELL_BYTES);
    this.#cells.forEach(({ count, sum }, index) => {
      bytes.writeUInt32BE(count, index * CELL_BYTES);
      bytes.writeUInt32BE(sum, index * CELL_BYTES + 4);
    });
    return bytes.toString('base64');
  }
}

function cellsOf(stream: string): number[] {
  const digits = hash('sha256', stream);
  const cells = [];
  for (let row = 0; row < ROWS; row++)
    cells.push(row * COLUMNS + (parseInt(digits.charAt(row), 16) % COLUMNS));
  return cells;
}
