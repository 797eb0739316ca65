import type { AssembledLedger } from '../../create-ledger.js';
import { STAFF_ROLES } from '../auth/context.js';
import { signToken } from '../auth/tokens.js';
import { validationFailed } from '../../domain/errors.js';
import { DEMO_REQUEST, loadDemo } from '../../features/imports/demo.js';
import { inWords } from './voice.js';
import { say } from './wording.js';

interface Invitation {
  readonly fields: { readonly console_url: string; readonly token: string; readonly curl: string };
  readonly text: string[];
}

/** Loads the demo, and gives what to print once the server's address is known. */
export async function prepareDemo(ledger: AssembledLedger): Promise<(url: string) => Invitation> {
  const { settings } = ledger.services;
  if (settings.JWT_JWKS_URL !== undefined) {
    throw validationFailed({ field: 'JWT_JWKS_URL', message: say.demoSignsTokens() });
  }
  const token = await signToken(settings, { roles: STAFF_ROLES, actor: 'demo', ttl: '24h' });
  const { notes } = await loadDemo(ledger);
  return (listening) => {
    const url = listening.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//127.0.0.1:');
    const console_url = `${url}/#token=${token}`;
    const curl = `curl -s ${url}/api/simulate/trade -H 'Content-Type: application/json' -d '${JSON.stringify(DEMO_REQUEST)}' -H 'Authorization: Bearer ${token}'`;
    const text = [
      notes.map(inWords).join('\n'),
      `Open the console, signed in for 24 hours with every staff role:\n\n${console_url}`,
      `Or convert 50,000 shares of a bond fund into a stock fund. Pasting it again is safe:\n\n${curl}`,
      `The API's reference is at ${url}/docs. Ctrl-C stops the server.`,
    ];
    return { fields: { console_url, token, curl }, text };
  };
}
