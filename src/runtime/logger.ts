import { createRequire } from 'node:module';
import type Pino from 'pino';

type LogMethod = (fields: object, message: string) => void;

/** The part of pino's interface that the ledger uses, so that a host can pass its own. */
export interface Logger {
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger(level: string): Logger {
  let logger: Logger | undefined;
  // Most commands log nothing, and need not pay for loading pino.
  const opened = (): Logger => {
    if (logger) return logger;
    const pino = createRequire(import.meta.url)('pino') as typeof Pino;
    return (logger = pino({ level, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr));
  };
  return {
    info: (fields, message) => opened().info(fields, message),
    warn: (fields, message) => opened().warn(fields, message),
    error: (fields, message) => opened().error(fields, message),
  };
}
