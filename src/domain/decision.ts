import type { Instant } from './dates.js';
import type { GroupId } from './units.js';

/** The events that one command produced, with who asked and when. */
export interface Decision<Event> {
  readonly stream: string;
  /** The customer of an account stream, or the product of a NAV stream. */
  readonly subject: string;
  /** Of the first event that is stored. The others follow it one by one. */
  readonly revision: number;
  readonly groupId: GroupId;
  readonly actor: string;
  readonly traceId: string;
  readonly at: Instant;
  /** The last catalog event that the command saw. */
  readonly catalogRevision: number;
  readonly rulesVersion: number;
  readonly events: readonly Event[];
}

export interface AnyEvent {
  readonly type: string;
  readonly data: unknown;
}

/** Turns a map from type to data into a union of events. */
export type EventsOf<DataByType> = {
  [Type in keyof DataByType]: { readonly type: Type; readonly data: Readonly<DataByType[Type]> };
}[keyof DataByType];

/** The data of the event of one type. */
export type DataOf<Event extends AnyEvent, Type extends Event['type']> = Extract<
  Event,
  { type: Type }
>['data'];

/** A request without the fields that are undefined, as storing it leaves it. */
export function asStored<Request extends object>(request: Request): Request {
  return JSON.parse(JSON.stringify(request)) as Request;
}
