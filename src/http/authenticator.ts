import type { IncomingMessage } from 'node:http';
import { LedgerError } from '../domain/errors.js';
import type { Settings } from '../runtime/settings.js';
import { authContextOf, type AuthContext, type Identity } from '../auth/context.js';
import { fromHostContext, type HostContext } from '../auth/host.js';
import { createVerifier } from '../auth/verifier.js';

type Lookup<Request, Found> = (
  request: Request,
) => Found | null | undefined | Promise<Found | null | undefined>;

/** Give one of these, or neither for bearer tokens. A caller for whom it returns nothing gets 401. */
export interface AuthOptions<Request = IncomingMessage> {
  /** Says who is calling, in the ledger's terms. */
  readonly authenticate?: Lookup<Request, Identity>;
  /** Says who is calling, in the host's terms, which the ledger adapts. */
  readonly hostContext?: Lookup<Request, HostContext>;
}

export type Authenticator = (request: IncomingMessage) => AuthContext | Promise<AuthContext>;

const SCHEME = /^Bearer +/i;

export function createAuthenticator(settings: Settings, options: AuthOptions): Authenticator {
  const { authenticate, hostContext } = options;
  if (authenticate && hostContext) throw new TypeError('Give either authenticate or hostContext.');
  if (authenticate) return async (request) => authContextOf(signedIn(await authenticate(request)));
  if (hostContext) return async (request) => fromHostContext(signedIn(await hostContext(request)));
  const verify = createVerifier(settings);
  return ({ headers: { authorization = '' } }) => {
    const scheme = SCHEME.exec(authorization);
    if (scheme) return verify(authorization.slice(scheme[0].length));
    throw new LedgerError('AUTH_REQUIRED', 'Send a token in the header "Authorization: Bearer <token>".');
  };
}

function signedIn<Found>(found: Found | null | undefined): Found {
  if (!found) throw new LedgerError('AUTH_REQUIRED', 'Sign in first.');
  return found;
}
