import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose/jwt/sign';
import { z } from 'zod';
import { validationFailed } from '../../domain/errors.js';
import { idField, nameField, parse } from '../../domain/fields.js';
import { issueText } from '../../domain/issues.js';
import type { Settings } from '../../process/settings.js';
import { ROLES } from './context.js';
import { SECRET_ALGORITHM, secretOf } from './secret.js';
import { say } from './wording.js';

interface TokenRequest {
  readonly roles: readonly string[];
  readonly customerId?: string;
  readonly actor: string;
  /** Such as `90s`, `15m`, `8h` or `30d`. Default: `8h`. */
  readonly ttl?: string;
}

const requestSchema = z
  .object({
    roles: z.array(z.enum(ROLES)).min(1),
    customer: idField.optional(),
    actor: nameField,
    ttl: z
      .string()
      .regex(/^[1-9]\d{0,5}[smhd]$/, issueText(say.lifetime()))
      .default('8h'),
  })
  .refine(({ roles, customer }) => roles.includes('customer') === (customer !== undefined), {
    path: ['customer'],
    message: issueText(say.customerAndRole()),
  });

export async function signToken(settings: Settings, request: TokenRequest): Promise<string> {
  const { roles, customer, actor, ttl } = parse(requestSchema, { ...request, customer: request.customerId });
  if (settings.JWT_JWKS_URL !== undefined) {
    throw validationFailed({ field: 'JWT_JWKS_URL', message: say.askProvider() });
  }
  const { JWT_ISSUER: iss, JWT_AUDIENCE: aud } = settings;
  return new SignJWT({ sub: actor, roles, customer_id: customer, jti: randomUUID(), iss, aud })
    .setProtectedHeader({ alg: SECRET_ALGORITHM, typ: 'JWT' })
    .setExpirationTime(ttl)
    .sign(secretOf(settings));
}
