import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Webhook } from 'standardwebhooks';
import type { Message } from './messages.js';

export interface Receiver {
  /** All of the URL that may be shown, since its path and query can hold a token too. */
  readonly origin: string;
  /** Makes one attempt. It gives what went wrong, or nothing if the receiver took the message. */
  post(message: Message, signal: AbortSignal): Promise<string | undefined>;
}

/** Node's own client follows no redirect, and sends a URL's user and password as Basic authentication. */
export function createReceiver(address: string, secret: string, timeoutMs: number): Receiver {
  const url = new URL(address);
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const webhook = new Webhook(secret);

  function post({ id, body }: Message, signal: AbortSignal): Promise<string | undefined> {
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
      let failure: string | undefined;
      const attempt = request(url, { method: 'POST', headers, signal }, (response) => {
        status = response.statusCode;
        response.resume();
      });
      const timer = setTimeout(() => {
        failure = `did not answer within ${timeoutMs / 1000} s`;
        attempt.destroy();
      }, timeoutMs);
      // Only an error's code is kept, because its message may quote the URL.
      attempt.on(
        'error',
        ({ code }: NodeJS.ErrnoException) => (failure ??= `could not be reached (${code})`),
      );
      attempt.on('close', () => {
        clearTimeout(timer);
        const problem = status === undefined ? (failure ?? 'gave no answer') : refusalIn(status);
        resolve(problem && `${url.origin} ${problem}. Check the receiver, WEBHOOK_URL and WEBHOOK_SECRET.`);
      });
      attempt.end(body);
    });
  }

  return { origin: url.origin, post };
}

function refusalIn(status: number): string | undefined {
  if (status >= 200 && status < 300) return undefined;
  return status >= 300 && status < 400
    ? `answered ${status}, and no redirect is followed`
    : `answered ${status}`;
}
