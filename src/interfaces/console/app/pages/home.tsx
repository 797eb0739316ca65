import type { JSX } from 'preact';
import type { Page as Listing } from '../../../../domain/paging.js';
import type { Setup } from '../../../../features/setup/schemas.js';
import type { GroupItem } from '../../../../stores/tables/queries/items.js';
import { t } from '../lib/language.js';
import { useGet } from '../lib/requests.js';
import { href } from '../lib/router.js';
import { useSession } from '../lib/session.js';
import { Card, Page } from '../parts/layout.js';
import { AccountPage } from './account/account.js';
import { GroupList } from './group/groups.js';
import { SetupGuide } from './setup.js';

export function HomePage(): JSX.Element {
  const { customer_id, may } = useSession();
  const setup = useGet<Setup>(may('readAll') ? 'setup' : undefined);
  if (!may('readAll')) return <AccountPage id={customer_id ?? ''} />;
  return (
    <Page
      title={t('Home', '首页')}
      lead={t(
        'Every share, exact to the cent and provable from the events alone.',
        '份额与金额精确到分，仅凭事件记录即可核验。',
      )}
    >
      <SetupGuide setup={setup.value} />
      <Tasks />
      <Card
        title={t('Latest trades', '最新交易')}
        actions={<a href={href('trades')}>{t('All trades', '全部交易')}</a>}
      >
        <GroupList path="groups" size={8} />
      </Card>
    </Page>
  );
}

function Tasks(): JSX.Element {
  const { may } = useSession();
  const latest = useGet<Listing<GroupItem>>(may('audit') ? 'groups?status=completed&limit=1' : undefined)
    .value?.items[0];
  const tasks = [
    may('operate') && [
      'evening',
      t('Do the evening', '办理日终'),
      t('Files, NAVs, the run and settlement, step by step.', '文件、净值、确认、交收，逐步办理。'),
    ],
    may('order') && [
      'trade',
      t('Convert shares', '转换份额'),
      t('Move from one fund to another, with a live quote.', '从一只基金转入另一只，实时试算费用。'),
    ],
    may('audit') && [
      latest ? `trades/${latest.group_id}` : 'trades',
      t('Audit a trade', '核查交易'),
      t('Read its events beside the sums, worked out again.', '对照事件，逐步复算每一个数字。'),
    ],
    may('operate') && [
      'operations',
      t('Rebuild the tables', '重建数据表'),
      t('Make every table again from the log, while trading goes on.', '从事件日志重新生成，交易不中断。'),
    ],
    may('readAlerts') && [
      'alerts',
      t('Review alerts', '查看预警'),
      t('See what the risk rules have found.', '查看风控规则发现的问题。'),
    ],
  ].filter((task) => task !== false);
  return (
    <div class="tasks">
      {tasks.map(([path = '', title, text]) => (
        <a key={path} class="card" href={href(path)}>
          <strong>{title}</strong>
          <span>{text}</span>
        </a>
      ))}
    </div>
  );
}
