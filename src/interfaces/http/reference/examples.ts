import { isOpenOn, type Calendar } from '../../../domain/catalog/calendar.js';
import { addDays, type IsoDate } from '../../../domain/dates.js';
import { alertIdOf, groupIdOf, keyedFreezeIdOf } from '../../../domain/ids.js';
import { DIRECT } from '../../../domain/units.js';
import { DEMO_REGISTRAR, DEMO_REQUEST } from '../../../features/imports/demo.js';

/** A request that succeeds on the demo. Those that would reach every account are dry runs. */
export interface Example {
  /** Of the path, the query and the headers, by name. */
  readonly parameters?: Readonly<Record<string, string | boolean>>;
  /** By title. Text stands for a file. */
  readonly bodies?: Readonly<Record<string, object | string>>;
  /** The route whose example makes what this one needs. */
  readonly after?: string;
}

const BOND = 'PROD-110022';
const CUSTOMER = { id: DEMO_REQUEST.customer_id };
const AGENT = { 'X-Agent-Type': 'risk' };

const key = (client_request_id: string): { customer_id: string; client_request_id: string } => ({
  customer_id: 'CUST-1002',
  client_request_id,
});
const subscription = { trade_type: 'subscribe', product_id: BOND, amount: '10000.00' } as const;
const redemption = { trade_type: 'redeem', product_id: BOND, qty: '1000.00' } as const;
const conversion = { ...DEMO_REQUEST, ...key('example-conversion'), qty: '1000.00' };
const order = { ...key('example-order'), ...redemption };
const reversible = { ...key('example-subscription'), ...subscription };
const FREEZE_KEY = 'example-freeze';

function groupOf(request: typeof order | typeof reversible | typeof DEMO_REQUEST, after: string): Example {
  return { parameters: { id: groupIdOf({ ...request, distributor_id: DIRECT }) }, after };
}

const converted = groupOf(DEMO_REQUEST, 'POST /api/simulate/trade');

/** By route. A route that takes nothing needs none. */
export function examplesOn(today: IsoDate, calendar: Calendar): Readonly<Record<string, Example>> {
  let lastTradingDay = addDays(today, -1);
  while (isOpenOn(calendar, lastTradingDay) === false) lastTradingDay = addDays(lastTradingDay, -1);
  const month = { from: addDays(today, -30), to: today };
  return {
    'POST /api/simulate/trade': {
      bodies: {
        Convert: DEMO_REQUEST,
        Subscribe: reversible,
        Redeem: { ...key('example-redemption'), ...redemption },
      },
    },
    'POST /api/simulate/trades': {
      bodies: { 'Two trades': { trades: [conversion, { ...key('example-batch'), ...redemption }] } },
    },
    'POST /api/quotes': {
      bodies: {
        Convert: { ...conversion, client_request_id: undefined },
        'Subscribe by an order': { customer_id: 'CUST-1002', ...subscription, dealing: 'order' },
      },
    },
    'POST /api/orders': { bodies: { Redeem: order } },

    'GET /api/groups/{id}': converted,
    'GET /api/groups/{id}/sheet': converted,
    'GET /api/groups/{id}/events': converted,
    'GET /api/groups/{id}/replay': converted,
    'POST /api/groups/{id}/repair': converted,
    'POST /api/groups/{id}/cancel': groupOf(order, 'POST /api/orders'),
    'POST /api/groups/{id}/reverse': {
      ...groupOf(reversible, 'POST /api/simulate/trade'),
      bodies: { 'Reverse the subscription': { reason: 'It was entered for the wrong customer.' } },
    },

    'GET /api/customers/{id}': { parameters: CUSTOMER },
    'PUT /api/customers/{id}': {
      parameters: { id: 'CUST-2001' },
      bodies: {
        'Open an account': { name: '演示客户壬', risk_level: 'C3', risk_expires_at: addDays(today, 365) },
      },
    },
    'PUT /api/customers/{id}/status': {
      parameters: { id: 'CUST-1006' },
      bodies: {
        Freeze: { status: 'frozen', reason: 'The identity document has expired.' },
        'Make it active again': { status: 'active', reason: 'A new document was shown.' },
      },
    },
    'PUT /api/customers/{id}/dividend-method': {
      parameters: CUSTOMER,
      bodies: { Reinvest: { product_id: BOND, method: 'reinvest' } },
    },
    'GET /api/customers/{id}/holdings': { parameters: CUSTOMER },
    'GET /api/customers/{id}/lots': { parameters: CUSTOMER },
    'GET /api/customers/{id}/trades': { parameters: CUSTOMER },
    'GET /api/customers/{id}/movements': { parameters: { id: 'CUST-1009' } },
    'GET /api/customers/{id}/statement': { parameters: { id: 'CUST-1009', ...month } },
    'GET /api/customers/{id}/freezes': { parameters: { id: 'CUST-1004' } },
    'POST /api/customers/{id}/freezes': {
      parameters: { id: 'CUST-1004' },
      bodies: {
        Freeze: { product_id: BOND, qty: '500.00', reason: 'A court order.', client_request_id: FREEZE_KEY },
      },
    },
    'POST /api/customers/{id}/freezes/{freeze_id}/release': {
      parameters: {
        id: 'CUST-1004',
        freeze_id: keyedFreezeIdOf({
          customer_id: 'CUST-1004',
          distributor_id: DIRECT,
          client_request_id: FREEZE_KEY,
        }),
      },
      after: 'POST /api/customers/{id}/freezes',
    },
    'POST /api/transfers': {
      bodies: {
        Gift: {
          from_customer_id: 'CUST-1005',
          to_customer_id: 'CUST-1004',
          product_id: BOND,
          qty: '1000.00',
          reason: 'gift',
          client_request_id: 'example-gift',
        },
      },
    },

    'GET /api/products/{id}': { parameters: { id: BOND } },
    'GET /api/products/{id}/changes': { parameters: { id: BOND } },
    'GET /api/products/{id}/navs': { parameters: { id: BOND } },
    'GET /api/products/{id}/actions': { parameters: { id: 'PROD-202108' } },
    'POST /api/products/{id}/actions/{ex_date}/withdraw': {
      parameters: { id: 'PROD-007301', ex_date: addDays(today, 30) },
    },
    'GET /api/products/{id}/income': { parameters: { id: 'PROD-202305' } },
    'GET /api/products/{id}/register': { parameters: { id: BOND } },
    'GET /api/distributors/{id}': { parameters: { id: '002' } },

    'POST /api/risk/alerts/{id}/handle': {
      parameters: { id: alertIdOf('CUST-1007', 'AML DEMO-1') },
      bodies: { Dismiss: { decision: 'dismissed', note: 'The date of birth differs.' } },
      after: 'POST /api/risk/aml/scan',
    },
    'POST /api/risk/suitability/check': {
      bodies: { 'A fund that is too risky': { customer_id: 'CUST-1004', product_id: 'PROD-003095' } },
    },
    'POST /api/risk/aml/scan': { bodies: { 'One customer': { customer_id: 'CUST-1007' }, Everyone: {} } },
    'GET /api/risk/profiles/{customer}': { parameters: { customer: 'CUST-1007' } },

    'GET /api/report': { parameters: month },
    'GET /api/settlement': { parameters: { date: today } },

    'GET /api/templates/{kind}': { parameters: { kind: 'navs' } },
    'GET /api/templates/{kind}/csv': { parameters: { kind: 'navs' } },
    'POST /api/import/{kind}': {
      parameters: { kind: 'customers', dry_run: true },
      bodies: { 'One customer': [{ customer_id: 'CUST-2002', name: '演示客户癸' }] },
    },
    'POST /api/submissions': { bodies: { 'One order': [{ ...key('example-row'), ...subscription }] } },
    'POST /api/evening/sign-offs': {
      bodies: { 'Files have come': { date: lastTradingDay, step: 'files_in', distributor_ids: ['002'] } },
    },
    'GET /api/products/{id}/correction': { parameters: { id: BOND } },
    'POST /api/products/{id}/correction/close': {
      parameters: { id: BOND },
      bodies: { Close: { plan: '0123456789abcdef0123', note: 'The cash was paid today.' } },
    },
    'POST /api/confirmations': { bodies: { Preview: { date: lastTradingDay, dry_run: true } } },
    'GET /api/confirmations': { parameters: { date: lastTradingDay } },
    'POST /api/carries': { bodies: { Preview: { date: addDays(today, -7), dry_run: true } } },
    'POST /api/expirations': { bodies: { Preview: { dry_run: true } } },
    'POST /api/verification': { bodies: { 'The whole ledger': {} } },
    'POST /api/rebuild': { bodies: { 'The reference tables': { name: 'reference' } } },

    'POST /api/exchange': {
      parameters: { dry_run: true },
      bodies: { 'A file 01 that opens an account': accountOpening(lastTradingDay) },
    },
    'GET /api/exchange': { parameters: { date: lastTradingDay, distributor: '002' } },

    'GET /api/tools': { parameters: AGENT },
    'POST /api/tools/{name}': {
      parameters: { name: 'query_holdings', ...AGENT },
      bodies: { Holdings: { customer_id: CUSTOMER.id } },
    },
  };
}

/** In version 21 of JR/T 0017, whose fields have fixed widths. */
function accountOpening(date: IsoDate): string {
  const day = date.replaceAll('-', '');
  const fields = {
    AppSheetSerialNo: `${day}0001`.padEnd(24),
    BusinessCode: '001',
    DistributorCode: '002'.padEnd(9),
    BranchCode: '002'.padEnd(9),
    TransactionAccountID: '20000001'.padEnd(17),
    IndividualOrInstitution: '1',
    CertificateType: '1',
    CertificateNo: 'DEMO00001'.padEnd(30),
    InvestorName: 'Demo Customer'.padEnd(120),
    TransactionDate: day,
    TransactionTime: '100000',
  };
  const names = Object.keys(fields);
  const header = ['OFDCFDAT', '21', '002', DEMO_REGISTRAR, day, '001', '01', '002', DEMO_REGISTRAR];
  const count = String(names.length).padStart(3, '0');
  const record = Object.values(fields).join('');
  return [...header, count, ...names, '00000001', record, 'OFDCFEND', ''].join('\r\n');
}
