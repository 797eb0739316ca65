import { dividendOf } from '../support/example.js';
import { fileOf } from '../exchange/files.js';
import type { TestApi } from '../support/http.js';
import { CALLER, resultOf } from '../support/ledger.js';
import { convert, redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedAction, STOCK, seedDistributors } from '../support/seed.js';
import { OTHER, raiseAlert } from './fixture.js';

/** `customer` is the account's own, and `stranger` is another customer. */
export const CALLERS = [
  'trader',
  'auditor',
  'risk_officer',
  'ops',
  'customer',
  'stranger',
  'unknown',
  'nobody',
];

const STAFF = 'trader auditor risk_officer ops';
const WITH_ACCESS = `${STAFF} customer`;
const ANY_ROLE = `${WITH_ACCESS} stranger`;
const ANYONE = CALLERS.join(' ');

/** `at` fills the path's parameters, and `query` follows it. */
type Row = [route: string, allowed: string, request?: { at?: string[]; query?: string; body?: unknown }];

/** A request that succeeds, for every route and tool, and who may make it. Written from the docs, not the code. */
export async function everyRoute(api: TestApi): Promise<{ routes: Row[]; tools: Row[] }> {
  const { ledger } = api;
  const group = await raiseAlert(api);
  const order = (await resultOf(ledger.placeOrder(redeem('10'), CALLER))).group_id;
  await seedDistributors(ledger, '002');
  const [alert] = (await ledger.alerts()).items;
  const freeze = { product_id: BOND, qty: '1', reason: 'court order' };
  const { freeze_id } = await ledger.freeze(CUSTOMER, freeze, CALLER);
  const reversed = (await resultOf(ledger.trade(redeem('1'), CALLER))).group_id;
  const gift = {
    from_customer_id: CUSTOMER,
    to_customer_id: OTHER,
    product_id: BOND,
    qty: '1',
    reason: 'gift',
  } as const;
  const transfer = (await ledger.transfer({ ...gift, client_request_id: 'gift-0' })).result.group_id;
  await seedAction(ledger, BOND, dividendOf('2026-03-09', '0.05'));
  const own = { at: [CUSTOMER] };
  const customer = { customer_id: CUSTOMER };
  const trade = { body: convert('100') };
  const suitability = { body: { ...customer, product_id: STOCK } };
  const routes: Row[] = [
    ['POST /api/simulate/trade', 'trader', trade],
    ['POST /api/simulate/trades', 'trader', { body: { trades: [convert('100'), convert('0')] } }],
    ['POST /api/quotes', 'trader customer', trade],
    ['POST /api/orders', 'trader customer', trade],
    ['GET /api/groups', STAFF],
    ['GET /api/groups/{id}', WITH_ACCESS, { at: [group] }],
    ['GET /api/groups/{id}/sheet', WITH_ACCESS, { at: [group] }],
    ['POST /api/groups/{id}/cancel', 'trader customer', { at: [order] }],
    ['GET /api/groups/{id}/events', 'auditor ops', { at: [group] }],
    ['GET /api/groups/{id}/replay', 'auditor ops', { at: [group] }],
    ['POST /api/groups/{id}/repair', 'ops', { at: [group] }],
    ['GET /api/groups/{id}', WITH_ACCESS, { at: [transfer] }],
    ['GET /api/groups/{id}/replay', 'auditor ops', { at: [transfer] }],
    ['POST /api/groups/{id}/reverse', 'ops', { at: [reversed], body: { reason: 'a slip' } }],
    ['POST /api/transfers', 'ops', { body: { ...gift, client_request_id: 'gift-1' } }],
    ['GET /api/movements', STAFF],
    ['GET /api/setup', STAFF],
    ['GET /api/templates/{kind}', STAFF, { at: ['navs'] }],
    ['GET /api/templates/{kind}/csv', STAFF, { at: ['orders'] }],
    ['GET /api/customers/{id}/movements', WITH_ACCESS, own],
    [
      'PUT /api/customers/{id}/status',
      'ops risk_officer',
      { ...own, body: { status: 'active', reason: 'cleared' } },
    ],
    [
      'PUT /api/customers/{id}/dividend-method',
      'trader ops customer',
      { ...own, body: { product_id: BOND, method: 'reinvest' } },
    ],
    ['GET /api/products/{id}/actions', ANY_ROLE, { at: [BOND] }],
    ['POST /api/products/{id}/actions/{ex_date}/withdraw', 'ops', { at: [BOND, '2026-03-09'] }],
    ['GET /api/products/{id}/income', ANY_ROLE, { at: [BOND] }],
    ['POST /api/carries', 'ops', { body: { date: '2026-02-27' } }],
    ['GET /api/customers', STAFF],
    ['GET /api/customers/{id}', WITH_ACCESS, own],
    ['PUT /api/customers/{id}', 'trader ops', { ...own, body: { name: '张三' } }],
    ['GET /api/customers/{id}/holdings', WITH_ACCESS, own],
    ['GET /api/customers/{id}/lots', WITH_ACCESS, own],
    ['GET /api/customers/{id}/trades', WITH_ACCESS, own],
    ['GET /api/customers/{id}/freezes', 'ops risk_officer auditor', own],
    ['POST /api/customers/{id}/freezes', 'ops risk_officer', { ...own, body: freeze }],
    [
      'POST /api/customers/{id}/freezes/{freeze_id}/release',
      'ops risk_officer',
      { at: [CUSTOMER, freeze_id] },
    ],
    ['GET /api/products', ANY_ROLE],
    ['GET /api/products/{id}', ANY_ROLE, { at: [BOND] }],
    ['GET /api/products/{id}/changes', ANY_ROLE, { at: [BOND] }],
    ['GET /api/calendar', ANY_ROLE],
    ['GET /api/products/{id}/navs', ANY_ROLE, { at: [BOND] }],
    [
      'POST /api/submissions',
      'ops',
      { body: [{ customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty: '1' }] },
    ],
    ['POST /api/exchange', 'ops', { body: fileOf('03', []) }],
    ['GET /api/exchange', 'ops', { query: '?date=2026-03-02&distributor=002' }],
    ['GET /api/distributors', STAFF],
    ['GET /api/distributors/{id}', STAFF, { at: ['direct'] }],
    ['POST /api/import/{kind}', 'ops', { at: ['customers'], body: [{ customer_id: 'C-9', name: '李四' }] }],
    ['POST /api/confirmations', 'ops', { body: { date: '2026-02-27' } }],
    ['GET /api/confirmations', STAFF, { query: '?date=2026-03-02' }],
    ['POST /api/expirations', 'ops'],
    ['GET /api/evening', 'ops auditor'],
    [
      'POST /api/evening/sign-offs',
      'ops',
      { body: { date: '2026-03-02', step: 'files_in', distributor_ids: ['002'] } },
    ],
    ['GET /api/products/{id}/correction', 'ops auditor', { at: [BOND] }],
    ['POST /api/products/{id}/correction/close', 'ops', { at: [BOND], body: { plan: 'none' } }],
    ['POST /api/verification', 'ops auditor'],
    ['GET /api/verification', 'ops auditor'],
    ['GET /api/events', 'auditor ops'],
    ['GET /api/audit', 'auditor'],
    ['GET /api/report', 'auditor ops', { query: '?from=2026-03-01&to=2026-03-31' }],
    ['GET /api/customers/{id}/statement', WITH_ACCESS, { ...own, query: '?from=2026-03-01&to=2026-03-31' }],
    ['GET /api/products/{id}/register', 'auditor ops', { at: [BOND] }],
    ['GET /api/settlement', 'auditor ops', { query: '?date=2026-03-04' }],
    [
      'POST /api/risk/alerts/{id}/handle',
      'risk_officer',
      { at: [alert!.alert_id], body: { decision: 'confirmed', note: 'seen' } },
    ],
    ['GET /api/risk/alerts', 'risk_officer auditor'],
    ['POST /api/risk/suitability/check', 'risk_officer trader', suitability],
    ['POST /api/risk/aml/scan', 'risk_officer'],
    ['GET /api/risk/profiles/{customer}', 'risk_officer auditor', own],
    ['GET /api/tools', ANY_ROLE],
    ['GET /api/status', 'ops auditor'],
    ['POST /api/rebuild', 'ops', { body: { name: 'reference' } }],
    ['GET /api/me', `${ANY_ROLE} unknown`],
    ['GET /healthz', ANYONE],
    ['GET /readyz', ANYONE],
    ['GET /metrics', ANYONE],
    ['GET /openapi.json', ANYONE],
  ];
  const tool = (name: string, allowed: string, body: object): Row => [
    'POST /api/tools/{name}',
    allowed,
    { at: [name], body },
  ];
  const tools = [
    tool('query_holdings', WITH_ACCESS, customer),
    tool('query_recent_trades', WITH_ACCESS, customer),
    tool('query_movements', WITH_ACCESS, customer),
    tool('query_conversion', WITH_ACCESS, { group_id: group }),
    tool('query_fund_actions', ANY_ROLE, { product_id: BOND }),
    tool('query_fund_income', ANY_ROLE, { product_id: BOND }),
    tool('query_statement', WITH_ACCESS, { ...customer, from: '2026-03-01', to: '2026-03-31' }),
    tool('query_register', 'auditor ops', { product_id: BOND }),
    tool('quote_trade', 'trader customer', trade.body),
    tool('check_suitability', 'risk_officer trader', suitability.body),
    tool('query_alerts', 'risk_officer auditor', {}),
    tool('query_profile', 'risk_officer auditor', customer),
  ];
  return { routes, tools };
}

export function addressOf([route, , { at = [], query = '' } = {}]: Row) {
  const values = [...at];
  return route.replaceAll(/\{\w+\}/g, () => values.shift()!) + query;
}
