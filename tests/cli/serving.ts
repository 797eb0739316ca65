import { signToken } from '../../src/interfaces/auth/tokens.js';
import { readSettings, type Environment } from '../../src/process/settings.js';
import { BOND, CUSTOMER } from '../support/seed.js';

export type Answer = { status: number; replayed: boolean; body: any };

/** Redeems over HTTP. A request that gets no whole answer gives undefined. */
export async function redeemer(env: Environment) {
  const token = await signToken(readSettings(env), { roles: ['trader'], actor: 'test' });
  return async (url: string, client_request_id: string, qty: string): Promise<Answer | undefined> => {
    try {
      const response = await fetch(`${url}/api/simulate/trade`, {
        method: 'POST',
        headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
        body: JSON.stringify({
          customer_id: CUSTOMER,
          trade_type: 'redeem',
          product_id: BOND,
          qty,
          client_request_id,
        }),
      });
      return {
        status: response.status,
        replayed: response.headers.has('Idempotent-Replayed'),
        body: await response.json(),
      };
    } catch {
      return undefined;
    }
  };
}
