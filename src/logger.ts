type LogMethod = (fields: object, message: string) => void;

/** The part of pino's interface that the ledger uses, so that a host can pass its own. */
export interface Logger {
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}
