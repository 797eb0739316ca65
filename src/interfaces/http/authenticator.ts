import type { IncomingMessage } from 'node:http';
import { LedgerError } from '../../domain/errors.js';
import type { Settings } from '../../process/settings.js';
import { forbidden } from '../auth/access.js';
import { authContextOf, type AuthContext, type Identity } from '../auth/context.js';
import { fromHostContext, type HostContext } from '../auth/host.js';
import { createVerifier } from '../auth/verifier.js';
import { say } from '../auth/wording.js';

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
const FORM_TYPE = /^(text\/plain|application\/x-www-form-urlencoded|multipart\/form-data|$)/i;

export function createAuthenticator(settings: Settings, options: AuthOptions): Authenticator {
  const { authenticate, hostContext } = options;
  if (authenticate && hostContext) throw new TypeError('Give either authenticate or hostContext.');
  if (authenticate) return async (request) => authContextOf(await signedIn(authenticate, request));
  if (hostContext) return async (request) => fromHostContext(await signedIn(hostContext, request));
  const verify = createVerifier(settings);
  const sign_in = settings.JWT_JWKS_URL === undefined ? 'token' : 'provider';
  return ({ headers: { authorization = '' } }) => {
    const scheme = SCHEME.exec(authorization);
    if (scheme) return verify(authorization.slice(scheme[0].length));
    throw new LedgerError('AUTH_REQUIRED', say.noToken(), { sign_in });
  };
}

async function signedIn<Found>(
  lookUp: Lookup<IncomingMessage, Found>,
  request: IncomingMessage,
): Promise<Found> {
  const found = await lookUp(request);
  if (!found) throw new LedgerError('AUTH_REQUIRED', say.signIn(), { sign_in: 'host' });
  if (!mayBeForged(request)) return found;
  throw forbidden(say.crossOrigin());
}

/**
 * A host's login may rest on cookies, which a browser adds to any page's request. Only a POST such as a form
 * makes is sent to another origin without asking that server first.
 */
function mayBeForged({ method, headers }: IncomingMessage): boolean {
  if (method !== 'POST' || !FORM_TYPE.test(headers['content-type'] ?? '')) return false;
  const { origin, host, 'sec-fetch-site': site } = headers;
  if (site !== undefined) return site !== 'same-origin';
  // Browsers leave that header out over plain HTTP.
  return origin !== undefined && origin.split('://')[1] !== host;
}
