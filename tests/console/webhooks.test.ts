import { withDeliveryTable } from '../../src/stores/tables/webhook-delivery.js';
import { sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: webhooks');

test('a receiver that fails shows on the Operations page', async (open, { ledger }) => {
  const lease = { sender: 'a node', receiver: 'https://hooks.example.com', held_until: Date.now() + 600_000 };
  const failure = { failures: 3, failing_since: '2026-03-02T02:00:00.000Z', error: 'It answered 503.' };
  await withDeliveryTable(ledger.parts.settings, async (table) =>
    table.save(lease, { ...(await table.claim(lease))!, ...failure }),
  );
  const page = await open('operations');
  await sees(page, 'Webhooks are waiting, and none is lost: It answered 503.');
  await sees(page, /hooks\.example\.com.*Failing.*2026-03-02 10:00.*Failed attempts\s*3/, 'Webhooks');
  await sees(await open('operations', { locale: 'zh-CN' }), '推送失败', 'Webhook 通知');
});

test.run();
