import type { Request, Response } from 'express';
import { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { busy } from '../../ledger/errors.js';
import { MAX_WAITING_JOBS } from '../../ledger/write-path/stream-writer.js';
import { actsAsCustomer, checkOwnAccount, checkRate, checkRole } from '../auth/access.js';
import type { Authenticator } from './authenticator.js';
import { authContextOf, type AuthContext } from '../auth/context.js';
import { sendCsv, wantsCsv } from './csv.js';
import type { Call, Endpoint, RouterContext } from './endpoint.js';
import { isHangUp } from './hang-up.js';
import { Reply, send } from './reply.js';
import { MAX_BODY_BYTES, queryOf, readObject, traceIdOf } from './request.js';

const NOBODY = authContextOf({ actor_id: 'anonymous' });
const noFields = z.strictObject({});

type Handler = (request: Request, response: Response) => Promise<void>;

/** All that happens to a request, in one function: a chain of middleware would cost as much as a trade. */
export function handlerOf(endpoint: Endpoint, context: RouterContext, authenticate: Authenticator): Handler {
  const { ledger, metrics, refusals } = context;
  const { core, coordination } = ledger.services;
  const { method, roles, owner, csv, handle, jobs = 0, status = 200 } = endpoint;
  const route = `${method.toUpperCase()} ${endpoint.path}`;
  const readsJson = method !== 'get' && endpoint.body !== 'file';
  const needsRole = roles !== 'anyone' && !endpoint.evenWithoutRole;
  const observe = metrics.latencyOf(route);

  function checkRoom(): void {
    if (jobs > 0 && core.waitingJobs() + jobs > MAX_WAITING_JOBS) throw busy();
  }

  return async (request, response) => {
    const started = performance.now();
    let traceId = traceIdOf(request);
    let auth: AuthContext | undefined;
    try {
      const found = roles === 'anyone' ? NOBODY : authenticate(request);
      auth = found instanceof Promise ? await found : found;
      traceId = auth.trace_id ?? traceId;
      const isCustomer = roles !== 'anyone' && actsAsCustomer(auth, roles);
      if (endpoint.rateLimited || (isCustomer && auth.roles.includes('customer'))) {
        await checkRate(auth, coordination);
      }
      if (needsRole) checkRole(auth, roles);
      checkRoom();

      const { query, asCsv } = listQueryOf(endpoint, request);
      const body = readsJson ? await readObject(request, endpoint.maxBodyBytes ?? MAX_BODY_BYTES) : {};
      // Many requests may have passed the first check before any of them had its body.
      checkRoom();
      if (readsJson && !endpoint.body) parse(noFields, body);
      const caller = { actor: auth.actor_id, traceId };
      const params = request.params as Call['params'];
      const call: Call = { ledger, metrics, refusals, auth, caller, params, query, body, request };
      if (isCustomer && owner) checkOwnAccount(auth, owner(call));

      if (csv && asCsv) await sendCsv(response, csv, handle, call);
      else {
        const answer = await handle(call);
        send(response, answer instanceof Reply ? answer : new Reply(status, answer), traceId);
      }
    } catch (error) {
      if (!isHangUp(error)) {
        const refusal = refusals(error, { actor: auth?.actor_id, traceId }, route);
        if (!response.headersSent) send(response, refusal, traceId);
      }
    }
    observe(performance.now() - started);
  };
}

/** A parameter that a route does not know is refused: `?dry_run=true` must not be taken for granted. */
function listQueryOf(endpoint: Endpoint, request: Request): { query: object; asCsv: boolean } {
  let query = queryOf(request);
  let asCsv = false;
  if (endpoint.csv) {
    const { format, ...rest } = query;
    [query, asCsv] = [rest, wantsCsv(request, format)];
  }
  if (!endpoint.query && endpoint.roles !== 'anyone' && Object.keys(query).length > 0) parse(noFields, query);
  return { query, asCsv };
}
