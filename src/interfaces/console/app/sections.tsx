import type { JSX } from 'preact';
import { t } from './lib/language.js';
import type { Place } from './lib/router.js';
import type { Right } from './lib/session.js';
import { AccountPage } from './pages/account/account.js';
import { AccountsPage } from './pages/account/accounts.js';
import { AlertsPage } from './pages/alerts/alerts.js';
import { AuditLogPage } from './pages/books/audit-log.js';
import { RegisterPage } from './pages/books/register.js';
import { ReportPage } from './pages/books/report.js';
import { SettlementPage } from './pages/books/settlement.js';
import { StatementPage } from './pages/books/statement.js';
import { CalendarPage } from './pages/funds/calendar.js';
import { DistributorsPage } from './pages/distributors.js';
import { ActionsPage } from './pages/evening/actions.js';
import { CarryPage } from './pages/evening/carry.js';
import { EveningPage } from './pages/evening/evening.js';
import { FundPage } from './pages/funds/fund.js';
import { FundsPage } from './pages/funds/funds.js';
import { GroupPage } from './pages/group/group.js';
import { GroupsPage } from './pages/group/groups.js';
import { MovementsPage } from './pages/group/movements.js';
import { HomePage } from './pages/home.js';
import { ExchangePage } from './pages/files/exchange.js';
import { ImportPage } from './pages/files/import.js';
import { OperationsPage } from './pages/operations/operations.js';
import { SubmissionsPage } from './pages/files/submissions.js';
import { ReversalsPage } from './pages/operations/reversals.js';
import { TransferPage } from './pages/operations/transfer.js';
import { TradePage } from './pages/trade/trade.js';

interface Section {
  readonly path: string;
  readonly title: () => string;
  /** An SVG path on a 24 by 24 grid. */
  readonly icon: string;
  /** Who finds it in the menu. */
  readonly right: Right;
  readonly List: (props: { query: Place['query'] }) => JSX.Element;
  /** One item, for whoever the API lets read it. */
  readonly Item?: (props: { id: string }) => JSX.Element;
}

interface Group {
  readonly heading?: () => string;
  readonly sections: readonly Section[];
}

/** In the order of a day's work. */
export const MENU: readonly Group[] = [
  {
    sections: [
      {
        path: '',
        title: () => t('Home', '首页'),
        icon: 'M4 11l8-7 8 7v9h-5v-6H9v6H4z',
        right: 'readAccounts',
        List: HomePage,
      },
    ],
  },
  {
    heading: () => t('Dealing', '日间业务'),
    sections: [
      {
        path: 'accounts',
        title: () => t('Accounts', '客户账户'),
        icon: 'M12 12a4 4 0 100-8 4 4 0 000 8zM4 20c1-4 4-5 8-5s7 1 8 5',
        right: 'readAll',
        List: AccountsPage,
        Item: AccountPage,
      },
      {
        path: 'trade',
        title: () => t('New trade', '办理交易'),
        icon: 'M4 8h15l-4-4M20 16H5l4 4',
        right: 'order',
        List: TradePage,
      },
      {
        path: 'transfers',
        title: () => t('Transfers', '份额过户'),
        icon: 'M4 5v14M8 12h12M15 7l5 5-5 5',
        right: 'operate',
        List: TransferPage,
      },
      {
        path: 'reversals',
        title: () => t('Reversals', '交易冲正'),
        icon: 'M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-4',
        right: 'operate',
        List: ReversalsPage,
      },
      {
        path: 'alerts',
        title: () => t('Alerts', '风险预警'),
        icon: 'M12 4l9 16H3zM12 10v4M12 17v.01',
        right: 'readAlerts',
        List: AlertsPage,
      },
    ],
  },
  {
    heading: () => t('After the close', '日终'),
    sections: [
      {
        path: 'evening',
        title: () => t('Evening', '日终处理'),
        icon: 'M4 6h16v14H4zM8 3v4M16 3v4M9 13l2 2 4-4',
        right: 'audit',
        List: EveningPage,
      },
      {
        path: 'submissions',
        title: () => t('Order files', '申请文件'),
        icon: 'M6 3h8l4 4v14H6zM12 17v-6M9 14l3-3 3 3',
        right: 'operate',
        List: SubmissionsPage,
      },
      {
        path: 'exchange',
        title: () => t('Exchange files', '数据交换'),
        icon: 'M8 20V4L4 8M16 4v16l4-4',
        right: 'operate',
        List: ExchangePage,
      },
      {
        path: 'imports',
        title: () => t('Imports', '数据导入'),
        icon: 'M12 15V4M8 8l4-4 4 4M4 15v5h16v-5',
        right: 'operate',
        List: ImportPage,
      },
      {
        path: 'actions',
        title: () => t('Dividends and splits', '分红与折算'),
        icon: 'M12 3a9 9 0 109 9h-9zM15 3.5a9 9 0 015.5 5.5H15z',
        right: 'readAll',
        List: ActionsPage,
      },
      {
        path: 'carry',
        title: () => t('Income and carries', '收益结转'),
        icon: 'M12 21a9 9 0 100-18 9 9 0 000 18zM12 8v8M8 12h8',
        right: 'operate',
        List: CarryPage,
      },
      {
        path: 'settlement',
        title: () => t('Settlement', '资金交收'),
        icon: 'M7 4l5 7 5-7M12 11v9M8 12h8M8 16h8',
        right: 'audit',
        List: SettlementPage,
      },
    ],
  },
  {
    heading: () => t('Books and audit', '账册与审计'),
    sections: [
      {
        path: 'trades',
        title: () => t('Trades', '交易记录'),
        icon: 'M6 3h12v18H6zM9 8h6M9 12h6M9 16h3',
        right: 'readAll',
        List: GroupsPage,
        Item: GroupPage,
      },
      {
        path: 'movements',
        title: () => t('Movements', '其他变动'),
        icon: 'M8 20V5L4 9M16 4v15l4-4',
        right: 'readAll',
        List: MovementsPage,
      },
      {
        path: 'statement',
        title: () => t('Statement', '对账单'),
        icon: 'M6 3h12v18l-3-2-3 2-3-2-3 2zM9 8h6M9 12h6',
        right: 'readAccounts',
        List: StatementPage,
      },
      {
        path: 'register',
        title: () => t('Register', '持有人名册'),
        icon: 'M5 4h14v16H5zM9 4v16M12 9h4M12 13h4',
        right: 'audit',
        List: RegisterPage,
      },
      {
        path: 'report',
        title: () => t('Report', '汇总报表'),
        icon: 'M5 20v-8M12 20V4M19 20V9',
        right: 'audit',
        List: ReportPage,
      },
      {
        path: 'audit-log',
        title: () => t('Audit log', '审计日志'),
        icon: 'M11 17a6 6 0 100-12 6 6 0 000 12zM20 20l-4.5-4.5',
        right: 'readAuditLog',
        List: AuditLogPage,
      },
    ],
  },
  {
    heading: () => t('Set-up', '资料与运维'),
    sections: [
      {
        path: 'funds',
        title: () => t('Funds', '基金产品'),
        icon: 'M4 4v16h16M7 15l4-5 3 3 5-7',
        right: 'readAccounts',
        List: FundsPage,
        Item: FundPage,
      },
      {
        path: 'distributors',
        title: () => t('Distributors', '销售商'),
        icon: 'M4 9l2-5h12l2 5zM5 9v11h14V9M10 20v-6h4v6',
        right: 'readAll',
        List: DistributorsPage,
      },
      {
        path: 'calendar',
        title: () => t('Calendar', '交易日历'),
        icon: 'M4 6h16v14H4zM8 3v4M16 3v4M4 10h16',
        right: 'readAccounts',
        List: CalendarPage,
      },
      {
        path: 'operations',
        title: () => t('Operations', '系统运维'),
        icon: 'M4 4h16v6H4zM4 14h16v6H4zM8 7v.01M8 17v.01',
        right: 'audit',
        List: OperationsPage,
      },
    ],
  },
];

export const SECTIONS = MENU.flatMap(({ sections }) => sections);
