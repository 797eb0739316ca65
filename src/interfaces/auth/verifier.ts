import type { JWTPayload, JWTVerifyGetKey } from 'jose';
import * as errors from 'jose/errors';
import { createRemoteJWKSet } from 'jose/jwks/remote';
import { jwtVerify } from 'jose/jwt/verify';
import { LRUCache } from 'lru-cache';
import { LedgerError } from '../../domain/errors.js';
import type { Settings } from '../../process/settings.js';
import { authContextOf, type AuthContext } from './context.js';
import { SECRET_ALGORITHM, secretOf } from './secret.js';
import { say } from './wording.js';

const PROVIDER_ALGORITHMS = ['RS', 'PS', 'ES']
  .flatMap((family) => [256, 384, 512].map((bits) => family + bits))
  .concat('EdDSA', 'Ed25519');

/** The issuer's clock is not ours, and a token that is used at once must not be "not yet valid". */
const CLOCK_TOLERANCE_SECONDS = 30;

/** For the key set and again for a token, so a withdrawn key stops working within twice this. */
const PROVIDER_CACHE_MS = 60_000;
const UNKNOWN_KEY_COOLDOWN_MS = 1000;
const CACHED_TOKEN_BYTES = 4 * 1024 * 1024;

/** Answers at once for a token that it has verified before. */
type Verifier = (token: string) => AuthContext | Promise<AuthContext>;

/** Tokens are issued elsewhere, so they expire by the wall clock and not by the ledger's. */
export function createVerifier(settings: Settings): Verifier {
  const { getKey, algorithms, cacheMs } = keysOf(settings);
  const { JWT_ISSUER: issuer, JWT_AUDIENCE: audience } = settings;
  const options = {
    algorithms,
    issuer,
    audience,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  const verified = new LRUCache<string, { auth: AuthContext; until: number }>({
    maxSize: CACHED_TOKEN_BYTES,
    sizeCalculation: (_entry, token) => token.length,
  });

  async function verify(token: string): Promise<AuthContext> {
    const { payload } = await jwtVerify(token, getKey, options).catch(refuse);
    const auth = contextOfClaims(payload);
    verified.set(token, { auth, until: Math.min((payload.exp ?? 0) * 1000, Date.now() + cacheMs) });
    return auth;
  }

  return (token) => {
    const known = verified.get(token);
    return known && Date.now() < known.until ? known.auth : verify(token);
  };
}

function keysOf(settings: Settings): { getKey: JWTVerifyGetKey; algorithms: string[]; cacheMs: number } {
  if (settings.JWT_JWKS_URL === undefined) {
    const secret = secretOf(settings);
    return { getKey: () => secret, algorithms: [SECRET_ALGORITHM], cacheMs: Infinity };
  }
  const keySet = createRemoteJWKSet(new URL(settings.JWT_JWKS_URL), {
    cacheMaxAge: PROVIDER_CACHE_MS,
    cooldownDuration: UNKNOWN_KEY_COOLDOWN_MS,
  });
  const getKey: JWTVerifyGetKey = (header, token) => keySet(header, token).catch(blameProvider);
  return { getKey, algorithms: PROVIDER_ALGORITHMS, cacheMs: PROVIDER_CACHE_MS };
}

function contextOfClaims(claims: JWTPayload): AuthContext {
  const { sub, roles, customer_id, token_type, permissions, tenant_id, jti } = claims;
  return authContextOf({ actor_id: sub, roles, customer_id, token_type, permissions, tenant_id, jti });
}

/** A provider that is down says nothing about the token, and must not sign its holder out. */
function blameProvider(cause: unknown): never {
  if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys)
    throw cause;
  throw new LedgerError('LEDGER_UNAVAILABLE', say.keysUnreachable(), {}, { cause });
}

function refuse(error: unknown): never {
  if (error instanceof LedgerError) throw error;
  if (error instanceof errors.JWTExpired) {
    throw new LedgerError('AUTH_TOKEN_EXPIRED', say.expired());
  }
  const reason =
    error instanceof errors.JWTClaimValidationFailed
      ? say.invalidClaim({ claim: error.claim })
      : say.invalid();
  throw new LedgerError('AUTH_INVALID_TOKEN', reason);
}
