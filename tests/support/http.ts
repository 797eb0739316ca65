import { Agent, request, type IncomingMessage } from 'node:http';
import { signToken } from '../../src/interfaces/auth/tokens.js';
import { startServer } from '../../src/interfaces/http/server.js';
import { openTestLedger } from './ledger.js';
import { CUSTOMER } from './seed.js';

const agent = new Agent({ keepAlive: true });

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed, if it is JSON. */
  body: any;
  text: string;
}

/**
 * Calls `'POST /api/orders'`. A string or bytes go as they are, and any other body as JSON. It rejects unless the
 * whole answer arrives. `fetch` would cost more than the server does.
 */
export function clientOf(url: string, token?: string) {
  return (route: string, body?: unknown, given: Record<string, string> = {}) =>
    new Promise<Answer>((resolve, reject) => {
      const [method, path] = route.split(' ');
      const headers = {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...given,
      };
      const isRaw = typeof body === 'string' || body instanceof Uint8Array;
      request(url + path, { method, headers, agent }, (response) => {
        const pieces: Buffer[] = [];
        response
          .on('data', (piece) => pieces.push(piece))
          .on('end', () => resolve(answerOf(response, Buffer.concat(pieces).toString())))
          .on('error', reject);
      })
        .on('error', reject)
        .end(isRaw ? body : JSON.stringify(body));
    });
}

function answerOf({ statusCode, headers }: IncomingMessage, text: string): Answer {
  return {
    status: statusCode!,
    get headers() {
      return new Headers(headers as Record<string, string>);
    },
    text,
    body: headers['content-type']?.startsWith('application/json') ? JSON.parse(text) : text,
  };
}

export type Client = ReturnType<typeof clientOf>;
export type TestApi = Awaited<ReturnType<typeof startTestApi>>;

/** An empty test ledger behind a real server, with a client for each role. `customer` is CUSTOMER. It takes `port` if that is free. */
export async function startTestApi(options: Parameters<typeof openTestLedger>[0] = {}, port = 0) {
  const logged: Record<string, any>[] = [];
  const keep = (level: string) => (fields: object, msg: string) =>
    void logged.push({ level, msg, ...fields });
  const logger = { info: keep('info'), warn: keep('warn'), error: keep('error') };
  const ledger = await openTestLedger({ logger, ...options });
  const server = await startServer(ledger, { port }).catch(() => startServer(ledger, { port: 0 }));
  const { url } = server;
  const tokenOf = (roles: string[], customerId?: string) =>
    signToken(ledger.parts.settings, { roles, customerId, actor: customerId ?? roles.join('+') });
  const as = async (roles: string[], customerId?: string) => clientOf(url, await tokenOf(roles, customerId));
  return {
    ledger,
    server,
    url,
    logged,
    tokenOf,
    as,
    nobody: clientOf(url),
    trader: await as(['trader']),
    auditor: await as(['auditor']),
    risk_officer: await as(['risk_officer']),
    ops: await as(['ops']),
    customer: await as(['customer'], CUSTOMER),
    close: () => server.close().then(() => ledger.close()),
  };
}
