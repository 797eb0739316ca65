import { createRequire } from 'node:module';
import type { Writable } from 'node:stream';
import type Pino from 'pino';

type LogMethod = (fields: object, message: string) => void;

/** The part of pino's interface that the ledger uses, so that a host can pass its own. */
export interface Logger {
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}

/** How much may wait for a reader that has stalled. */
const MAX_WAITING_BYTES = 8 * 1024 * 1024;

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger(level: string, stream?: Writable): Logger {
  let logger: Logger | undefined;
  // Most commands log nothing, and need not pay for loading pino.
  const opened = (): Logger => {
    if (logger) return logger;
    const pino = createRequire(import.meta.url)('pino') as typeof Pino;
    const destination = lossy(stream ?? process.stderr, (lines) =>
      opened().error({ lines }, 'log lines lost'),
    );
    return (logger = pino({ level, timestamp: pino.stdTimeFunctions.isoTime }, destination));
  };
  return {
    info: (fields, message) => opened().info(fields, message),
    warn: (fields, message) => opened().warn(fields, message),
    error: (fields, message) => opened().error(fields, message),
  };
}

/** Drops the lines that a stream cannot take, since trading matters more, and counts them once it takes one again. */
function lossy(stream: Writable, onLost: (lines: number) => void): Pino.DestinationStream {
  const ignore = (): void => undefined;
  let lost = 0;

  function afterWrite(error: Error | null | undefined): void {
    if (error) {
      lost++;
      // The error is emitted next, and would end a process that does not listen for it.
      if (!stream.listeners('error').includes(ignore)) stream.once('error', ignore);
    } else if (lost > 0 && stream.writableLength === 0) {
      const lines = lost;
      lost = 0;
      onLost(lines);
    }
  }

  return {
    write(line) {
      if (stream.writableLength > MAX_WAITING_BYTES) lost++;
      else stream.write(line, afterWrite);
    },
  };
}
