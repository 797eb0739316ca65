import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AssembledLedger, Ledger } from '../../create-ledger.js';
import { createAuthenticator, type AuthOptions } from './authenticator.js';

export interface RouterOptions<Request = IncomingMessage> extends AuthOptions<Request> {
  /** Whether to serve the console at `/` and the API's page at `/docs`. Default: true. */
  readonly console?: boolean;
}

/** For Express's `app.use`. It is typed without Express, so that importing the package needs none of its types. */
export type LedgerRouter = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: unknown) => void,
) => void;

export function createRouter<Request extends IncomingMessage = IncomingMessage>(
  ledger: Ledger,
  options: RouterOptions<Request> = {},
): LedgerRouter {
  if (!isAssembled(ledger)) throw new TypeError('Expected the ledger that createLedger resolves to.');
  const authenticate = createAuthenticator(ledger.services.settings, options as AuthOptions);
  let router: LedgerRouter | undefined;
  // Loaded here, so that a program that only calls the ledger never pays for Express.
  const loading = import('./router.js').then(
    ({ buildRouter }) =>
      (router = buildRouter(ledger, authenticate, options.console ?? true) as unknown as LedgerRouter),
  );
  return (request, response, next) => {
    if (router) router(request, response, next);
    else loading.then((loaded) => loaded(request, response, next), next);
  };
}

function isAssembled(ledger: Ledger): ledger is AssembledLedger {
  return 'services' in ledger;
}
