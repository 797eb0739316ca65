import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import * as assert from 'uvu/assert';
import { startWebhooks } from '../../src/features/webhooks/sender.js';
import { withDeliveryTable } from '../../src/stores/tables/webhook-delivery.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { subscribe } from '../support/example.js';

export const SECRET = `whsec_${Buffer.from('a secret for these tests alone').toString('base64')}`;
export const QUICK = { pollMs: 25, firstRetryMs: 10, lastRetryMs: 40 };

interface Attempt {
  readonly id: string;
  readonly text: string;
  readonly request: IncomingMessage;
  readonly at: number;
  readonly type: string;
  readonly timestamp: string;
  readonly data: Record<string, any>;
}

/** A receiver on loopback, which verifies each request as a user's would. Set `answer` to make it misbehave. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const payload = new Webhook(SECRET).verify(body, request.headers as Record<string, string>) as object;
    const id = request.headers['webhook-id'];
    const attempt = { id, text: body.toString(), request, at: Date.now(), ...payload } as Attempt;
    receiver.attempts.push(attempt);
    if (receiver.answer) return receiver.answer(response);
    receiver.taken.push(attempt);
    response.writeHead(204).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const receiver = {
    origin,
    settings: { WEBHOOK_URL: `${origin}/hook`, WEBHOOK_SECRET: SECRET },
    attempts: [] as Attempt[],
    taken: [] as Attempt[],
    answer: undefined as ((response: ServerResponse) => unknown) | undefined,
    /** Waits until the messages taken are those of exactly these keys. */
    hasTaken: (...keys: string[]) =>
      soon(() =>
        assert.equal(
          receiver.taken.map(({ data }) => data.client_request_id),
          keys,
        ),
      ),
    close: () => (server.close(), server.closeAllConnections()),
  };
  return receiver;
}

export type TestReceiver = Awaited<ReturnType<typeof startReceiver>>;

export const soon = <Value>(check: () => Value | Promise<Value>) => eventually(check, 20_000);

export const buy = (ledger: TestLedger, key: string, rest: object = {}) =>
  resultOf(ledger.trade(subscribe('100.00', { client_request_id: key, ...rest })));

/** Gives a test a receiver, and ledgers and senders that end with it. */
export function withReceiver(body: (tools: Awaited<ReturnType<typeof toolsOf>>) => Promise<void>) {
  return async () => {
    const endings: (() => unknown)[] = [];
    try {
      await body(await toolsOf(endings));
    } finally {
      for (const end of endings.reverse()) await end();
    }
  };
}

async function toolsOf(endings: (() => unknown)[]) {
  const receiver = await startReceiver();
  endings.push(receiver.close);
  const own = (ledger: TestLedger) => (endings.push(() => ledger.close()), ledger);
  return {
    receiver,
    own,
    open: async (settings: object = {}, options: object = {}) =>
      own(await openTestLedger({ ...options, settings: { ...receiver.settings, ...settings } })),
    send(ledger: TestLedger, timing: Parameters<typeof startWebhooks>[1] = {}) {
      const stop = startWebhooks(ledger.parts, { ...QUICK, ...timing });
      endings.push(stop);
      return stop;
    },
  };
}

/** Stops a sender once it has noted that the last message was taken, so that the next has nothing to repeat. */
export async function stopWhenIdle(ledger: TestLedger, stop: () => Promise<void>, receiver: TestReceiver) {
  const { revision } = (await ledger.groupEvents(receiver.taken.at(-1)!.data.group_id)).at(-1)!;
  await withDeliveryTable(ledger.parts.settings, (table) =>
    soon(async () => assert.is((await table.read())?.revision, revision)),
  );
  await stop();
}
