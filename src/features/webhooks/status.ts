import type { Message } from '../../messages/message.js';
import { unpacked } from '../../messages/packed.js';
import { worded } from '../../messages/worded.js';
import type { Settings } from '../../process/settings.js';
import { within } from '../../process/waiting.js';
import { driverReasonOf } from '../../stores/tables/sql/database.js';
import { mayHaveDelivered, withDeliveryTable } from '../../stores/tables/webhook-delivery.js';
import type { WebhookStatus } from './status-schema.js';
import { say } from './wording.js';

const ANSWER_WAIT_MS = 3000;
const UNTRIED = {
  sending: false,
  posted_through: null,
  delivered_at: null,
  failures: 0,
  failing_since: null,
  ...worded({ error: null }),
};

/** Null if this process has no receiver and no other is posting to one. Never rejects. */
export async function webhookStatus(settings: Settings): Promise<WebhookStatus | null> {
  const { WEBHOOK_URL: url } = settings;
  const own = url === undefined ? null : { receiver: new URL(url).origin, ...UNTRIED };
  if (!mayHaveDelivered(settings)) return own;
  const unknown = (cause: Message): WebhookStatus | null =>
    own && { ...own, ...worded({ error: say.unreadable({ cause }) }) };
  const reading = withDeliveryTable(settings, async (table): Promise<WebhookStatus | null> => {
    const row = await table.read();
    if (!row) return own;
    const { receiver, held_until, posted_through, delivered_at, failures, failing_since, error } = row;
    const sending = held_until > Date.now();
    return own || sending
      ? {
          receiver,
          sending,
          posted_through,
          delivered_at,
          failures,
          failing_since,
          ...worded({ error: error === null ? null : unpacked(error) }),
        }
      : null;
  }).catch((error: unknown) => unknown(driverReasonOf(error)));
  const status = await within(ANSWER_WAIT_MS, reading);
  return status === undefined ? unknown(say.silent()) : status;
}
