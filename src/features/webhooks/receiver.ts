import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Webhook } from 'standardwebhooks';
import type { Message } from '../../messages/message.js';
import type { Notification } from './messages.js';
import { say } from './wording.js';

export interface Receiver {
  /** All of the URL that may be shown, since its path and query can hold a token too. */
  readonly origin: string;
  /** Makes one attempt. It gives what went wrong, or nothing if the receiver took the message. */
  post(message: Notification, signal: AbortSignal): Promise<Message | undefined>;
}

/** Node's own client follows no redirect, and sends a URL's user and password as Basic authentication. */
export function createReceiver(address: string, secret: string, timeoutMs: number): Receiver {
  const url = new URL(address);
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const webhook = new Webhook(secret);

  function post({ id, body }: Notification, signal: AbortSignal): Promise<Message | undefined> {
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'fund-ledger',
      'webhook-id': id,
      'webhook-timestamp': Math.floor(now.getTime() / 1000),
      'webhook-signature': webhook.sign(id, now, body),
    };
    return new Promise((resolve) => {
      let status: number | undefined;
      let failure: Message | undefined;
      const attempt = request(url, { method: 'POST', headers, signal }, (response) => {
        status = response.statusCode;
        response.resume();
      });
      const timer = setTimeout(() => {
        failure = say.timedOut({ seconds: timeoutMs / 1000 });
        attempt.destroy();
      }, timeoutMs);
      // Only an error's code is kept, because its message may quote the URL.
      attempt.on(
        'error',
        ({ code }: NodeJS.ErrnoException) => (failure ??= say.unreachable({ code: String(code) })),
      );
      attempt.on('close', () => {
        clearTimeout(timer);
        const problem = status === undefined ? (failure ?? say.noAnswer()) : refusalIn(status);
        resolve(problem && say.notDelivered({ receiver: url.origin, problem }));
      });
      attempt.end(body);
    });
  }

  return { origin: url.origin, post };
}

function refusalIn(status: number): Message | undefined {
  if (status >= 200 && status < 300) return undefined;
  return status >= 300 && status < 400 ? say.redirected({ status }) : say.answered({ status });
}
