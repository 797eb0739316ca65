import { signToken } from '../../src/interfaces/auth/tokens.js';
import { readSettings, type Environment } from '../../src/process/settings.js';
import { redeem } from '../support/example.js';
import { clientOf } from '../support/http.js';

export type Answer = { status: number; replayed: boolean; body: any };

/** Redeems over HTTP. A request that gets no whole answer gives undefined. */
export async function redeemer(env: Environment) {
  const token = await signToken(readSettings(env), { roles: ['trader'], actor: 'test' });
  return (url: string, client_request_id: string, qty: string): Promise<Answer | undefined> =>
    clientOf(url, token)('POST /api/simulate/trade', redeem(qty, { client_request_id })).then(
      ({ status, headers, body }) => ({
        status,
        replayed: headers.has('idempotent-replayed'),
        body,
      }),
      () => undefined,
    );
}
