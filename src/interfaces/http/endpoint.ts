import type { Request } from 'express';
import type { z } from 'zod';
import type { AssembledLedger } from '../../create-ledger.js';
import type { Caller } from '../../ledger/caller.js';
import type { AuthContext, Role } from '../auth/context.js';
import type { Metrics } from './metrics.js';
import type { Refusals } from './refusals.js';
import type { Reply } from './reply.js';

/** What all the requests to one router share. */
export interface RouterContext {
  readonly ledger: AssembledLedger;
  readonly metrics: Metrics;
  readonly refusals: Refusals;
}

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;

/** `query` and `body` are as the caller sent them: the ledger validates them, once, with the same schemas. */
export interface Call<Param extends string = string, Query = object, Body = object> extends RouterContext {
  readonly auth: AuthContext;
  readonly caller: Caller;
  readonly params: Readonly<Record<Param, string>>;
  readonly query: Query;
  readonly body: Body;
  readonly request: Request;
}

type DeepReadonly<Value> = unknown extends Value
  ? Value
  : { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };
type Answer<Response> = DeepReadonly<Response> | Reply;

/** One row of the route table, from which come the router, authorisation and the OpenAPI document. */
export interface Endpoint<Path extends string = string, Query = object, Body = object, Response = unknown> {
  readonly method: 'get' | 'post' | 'put';
  readonly path: Path;
  readonly summary: string;
  readonly roles: readonly Role[] | 'anyone';
  /** Also serves a caller who is signed in and has none of the roles. */
  readonly evenWithoutRole?: boolean;
  /** The account that a request is about, which must be a customer's own. */
  readonly owner?: (call: Call<ParamsOf<Path>, Query, Body>) => unknown;
  /** Counts against every caller's rate limit, and not only a customer's. */
  readonly rateLimited?: boolean;
  readonly headers?: z.ZodObject;
  readonly query?: z.ZodType<unknown, Query>;
  /** With `'file'`, the handler reads the body itself. */
  readonly body?: z.ZodType<unknown, Body> | 'file';
  readonly maxBodyBytes?: number;
  /** The most jobs that it may queue. Without room for them, it is `BUSY` before its body is read. */
  readonly jobs?: number;
  /** Of a success. Default: 200. */
  readonly status?: number;
  readonly response: z.ZodType<Response>;
  /** Of a 202 that is no error. Default: that of a trade whose outcome is unknown. */
  readonly unfinished?: z.ZodType;
  /** Of an answer that is not JSON. */
  readonly contentType?: string;
  /** Makes a list available whole, as CSV. */
  readonly csv?: {
    readonly name: string;
    readonly columns: readonly string[];
    readonly rowOf?: (item: object) => Record<string, unknown>;
    /** The rows in one answer. Default: its `items`. */
    readonly rowsIn?: (answer: NoInfer<Response>) => readonly object[];
    /** The route has no pages. */
    readonly isWhole?: boolean;
  };
  readonly handle: (
    call: Call<ParamsOf<Path>, Query, Body>,
  ) => NoInfer<Answer<Response> | Promise<Answer<Response>>>;
}

/** Checks the handler against the schemas, and then forgets their types so that endpoints fit in one list. */
export function endpoint<Path extends string, Query, Body, Response>(
  definition: Endpoint<Path, Query, Body, Response>,
): Endpoint {
  return definition as unknown as Endpoint;
}
