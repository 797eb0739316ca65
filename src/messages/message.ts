export type Language = 'en' | 'zh';

/** Where a message is shown. Each place has its own names for fields and for remedies. */
export type Place = 'library' | 'api' | 'cli' | 'console';

export type Param = string | number | null | Message | readonly (string | number | Message)[];

/** Plain data, so that it can be stored, cross a thread, and be put into words where it is shown. */
export interface Message {
  readonly key: string;
  readonly params: Readonly<Record<string, Param>>;
}

export type Pair = readonly [english: string, chinese: string];

/**
 * The same words everywhere, or words for each place. A place that is left out gets those of the command line, which
 * is right for what only the command line shows, or only it can do.
 */
export type Wording = Pair | ({ readonly cli: Pair } & Partial<Readonly<Record<Place, Pair>>>);

export function isMessage(value: unknown): value is Message {
  const { key, params } = (value ?? {}) as Partial<Message>;
  return typeof key === 'string' && typeof params === 'object' && params !== null;
}
