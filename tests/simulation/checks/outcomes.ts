import { units } from '../model/arithmetic.js';
import { MAX_LOTS, MONEY_FUND } from '../model/terms.js';
import { IN_DOUBT, type Attempt } from '../workload/history.js';
import type { Decided } from './timeline.js';

type Test = (data: any, job: Attempt['job']) => unknown;

/** By type of event, the cases that are worth a count of their own. */
const CASES: Record<string, Record<string, Test>> = {
  ConvertCompleted: {
    'conversion cut by a ratio': ({ ratio }) => ratio,
    'conversion with a flat fee': ({ in_subscription, out_subscription }) =>
      in_subscription.flat_fee ?? out_subscription.flat_fee,
    'remainder converted too': ({ forced_full_transfer }) => forced_full_transfer,
  },
  RedeemCompleted: {
    'order confirmed': ({ order }) => order,
    'deferred order confirmed': ({ order }) => order?.deferred_from,
    'rest of a redemption cancelled': ({ ratio, order }) =>
      ratio && order.request.on_large_redemption === 'cancel',
  },
  DividendPaid: {
    'dividend paid in cash': ({ cash_paid }) => cash_paid !== '0.00',
    'dividend reinvested': ({ method, lot }) => method === 'reinvest' && lot,
    'dividend joins a freeze': ({ freezes }) => freezes.length > 0,
    'dividend buys a locked lot': ({ lot }) => lot?.unlocks_on,
  },
  SharesSplit: {
    'several lots split': ({ lots }) => lots.length > 1,
    'late split changes past days': ({ interim }) => interim,
    'freeze split': ({ freezes }) => freezes.length > 0,
    'reverse split': ({ ratio }) => ratio.startsWith('0'),
  },
  IncomePublished: {
    'income row over closed days': ({ rows }) => rows.some(({ from, date }: any) => from !== date),
    'income that does not compound': ({ rows }) => rows.some(({ compounds }: any) => !compounds),
  },
  IncomeCarried: {
    'carry adds shares': ({ qty }) => units(qty) > 0n,
    'carry takes shares': ({ qty }) => units(qty) < 0n,
    'carry paid in cash': ({ cash_paid }) => cash_paid !== '0.00',
  },
  SharesTransferredOut: {
    ...Object.fromEntries(
      ['inheritance', 'gift', 'court', 'custody'].map((reason): [string, Test] => [
        `transfer for ${reason}`,
        ({ request }) => request.reason === reason,
      ]),
    ),
    'frozen shares transferred': ({ request }) => request.freeze_id,
    'locked shares transferred': ({ lots }) => lots.some(({ lot }: any) => lot.unlocks_on),
  },
  SharesTransferredIn: {
    'transfer completed by a run': (_, job) => job.type !== 'transfer',
    'account reopened by a transfer': ({ reopens }) => reopens,
  },
  TradeReversed: {
    'conversion reversed': ({ out_holding, taken_back }) => out_holding && taken_back,
    'order reversed': ({ trade }) => trade.events.some(({ data }: any) => data.order),
  },
  SharesFrozen: { 'freeze with an end': ({ ends_on }) => ends_on },
  AccountStatusSet: { 'account closed': ({ status }) => status === 'closed' },
  LotsDebited: {
    'income settled by an order': ({ income }, job) => income && job.type === 'confirmation run',
    'income settled at once': ({ income }, job) => income && job.type === 'trade',
    'loss settled though shares are left': ({ income, holding }) => income && holding.qty !== '0.00',
    'remainder redeemed': ({ forced }) => forced,
    'order over many lots': ({ lots, forced }) => !forced && lots.length > MAX_LOTS,
    "institution's fee": ({ lots }) => lots.some(({ fee_rate }: any) => fee_rate === '0.0200'),
  },
  LotCredited: {
    'money fund bought': ({ product_id }) => product_id === MONEY_FUND,
    'locked lot bought': ({ lot }) => lot.unlocks_on,
    'bought at a distributor': ({ distributor_id }) => distributor_id,
  },
  SubscribeRequested: {
    'order placed with its own time': ({ request }, job) =>
      request.applied_at && !('isSubmitted' in job && job.isSubmitted),
  },
  OrderMoved: {
    'order moved by a closure': ({ reason }) => reason === 'closure',
    'order deferred whole': ({ reason }) => reason === 'large_redemption',
  },
  ConfirmationMoved: { 'lot redated': ({ redated }) => redated },
  OrderCancelled: { 'deferred order cancelled': ({ order }) => order.deferred_from },
  OrderFailed: {
    'order of a frozen account': ({ error_code }) => error_code === 'ACCOUNT_FROZEN',
    'order overridden by a freeze': ({ error_code }) => error_code === 'INSUFFICIENT_SHARES',
    'conversion over the limit': ({ error_code }) => error_code === 'PURCHASE_LIMIT_EXCEEDED',
  },
  SharesAdjusted: {
    'adjustment with two dates': ({ adjustment }) => adjustment.confirmed_at,
    'adjustment takes shares': ({ adjustment }) => adjustment.qty.startsWith('-'),
  },
  DealingDayFixed: {
    'large day paid in full': ({ funds }) =>
      funds.some((fund: any) => fund.is_large && fund.ratio === '1.0000'),
    'ratio forced': ({ funds }) => funds.some((fund: any) => !fund.is_large && fund.ratio !== '1.0000'),
    'ratio borne out': ({ funds }, job) =>
      'force' in job && !job.force && funds.some((fund: any) => fund.ratio !== '1.0000'),
  },
};

export const CASE_NAMES = Object.values(CASES).flatMap(Object.keys);

export function countOutcomes(
  { events }: Decided,
  attempt: Attempt | undefined,
  count: (what: string) => void,
) {
  // A rebuild records itself under no call's id.
  if (!attempt) return;
  const { job, outcome } = attempt;
  if (IN_DOUBT.includes(outcome)) count('stored in doubt');
  for (const { type, data } of events) {
    count(type);
    for (const [name, test] of Object.entries(CASES[type] ?? {})) if (test(data, job)) count(name);
  }
}
