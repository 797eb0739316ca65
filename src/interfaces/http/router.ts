import { Router, type ErrorRequestHandler } from 'express';
import { consoleRoutes } from '../console/routes.js';
import type { AssembledLedger } from '../../create-ledger.js';
import { validationFailed } from '../../domain/errors.js';
import type { Authenticator } from './authenticator.js';
import { handlerOf } from './handler.js';
import { createMetrics } from './metrics.js';
import { createRefusals, type Refusals } from './refusals.js';
import { send } from './reply.js';
import { traceIdOf } from './request.js';
import { ENDPOINTS } from './route-table.js';
import { say } from './wording.js';

/** Only routes, and no middleware: a request that matches none passes through untouched. */
export function buildRouter(
  ledger: AssembledLedger,
  authenticate: Authenticator,
  withConsole: boolean,
): Router {
  const metrics = createMetrics(ledger);
  const refusals = createRefusals(ledger.services.logger, () => metrics.countShed());
  const router = Router();
  for (const endpoint of ENDPOINTS) {
    const path = endpoint.path.replaceAll(/\{(\w+)\}/g, ':$1');
    router[endpoint.method](path, handlerOf(endpoint, { ledger, refusals, metrics }, authenticate));
  }
  router.use(refuseBadPath(refusals));
  return withConsole ? router.use(consoleRoutes()) : router;
}

/** Express fails on a path parameter that it cannot decode, before the route's handler runs. */
function refuseBadPath(refusals: Refusals): ErrorRequestHandler {
  return (error, request, response, next) => {
    if (!(error instanceof URIError)) return next(error);
    const traceId = traceIdOf(request);
    const refusal = validationFailed({ field: 'path', message: say.badEscape() });
    send(response, refusals(refusal, { actor: undefined, traceId }, request.method), traceId);
  };
}
