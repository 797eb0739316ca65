import type { JSX } from 'preact';
import type { WebhookStatus } from '../../../../../features/webhooks/status-schema.js';
import { figure, instant, NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Badge, Card, Facts } from '../../parts/layout.js';

export function Webhooks({ webhook }: { webhook: WebhookStatus }): JSX.Element {
  const { receiver, posted_through, delivered_at, failures, failing_since } = webhook;
  return (
    <Card
      title={t('Webhooks', 'Webhook 通知')}
      lead={t(
        'Messages go out in order. One that fails is tried again, and the rest wait for it.',
        '消息按顺序推送。推送失败的消息会自动重试，其后的消息依次等待。',
      )}
    >
      <Facts
        of={[
          [t('Receiver', '接收方'), receiver],
          [t('State', '状态'), <State webhook={webhook} />],
          [t('Posted up to', '已推送至'), posted_through === null ? NONE : instant(posted_through)],
          [t('Last delivered', '最近送达'), delivered_at === null ? NONE : instant(delivered_at)],
          [t('Failing since', '首次失败'), failing_since !== null && instant(failing_since)],
          [t('Failed attempts', '失败次数'), failures > 0 && figure(failures)],
        ]}
      />
    </Card>
  );
}

function State({ webhook }: { webhook: WebhookStatus }): JSX.Element {
  if (webhook.error !== null) return <Badge tone="bad">{t('Failing', '推送失败')}</Badge>;
  if (!webhook.sending) return <Badge tone="warn">{t('Not sending', '未在推送')}</Badge>;
  return <Badge tone="good">{t('Sending', '正常')}</Badge>;
}
