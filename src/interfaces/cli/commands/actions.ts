import { defineCommand } from '../define.js';
import { table } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'actions',
  "List a fund's dividends and splits, or withdraw one",
  'actions PROD-110022',
  'actions PROD-110022 --withdraw 2026-03-09',
)
  .argument('<product>', 'the fund')
  .option('--withdraw <ex-date>', 'withdraw the one of that day, unless a run has recorded it')
  .action((productId: string, { withdraw }: { withdraw?: string }) =>
    withdraw === undefined ? list(productId) : withdrawOne(productId, withdraw),
  );

async function list(productId: string): Promise<void> {
  const items = await withLedger((ledger) => everyItem((page) => ledger.actions(productId, page)));
  print(
    { items },
    () =>
      table(items, {
        'Ex-date': 'ex_date',
        Kind: 'kind',
        Status: 'status',
        'Per share': 'per_share',
        'Pay date': 'pay_date',
        Ratio: 'ratio',
        NAV: 'nav',
      }) || `${productId} has no dividend or split.`,
  );
}

async function withdrawOne(product_id: string, ex_date: string): Promise<void> {
  const answer = await withLedger((ledger, caller) => ledger.withdrawAction({ product_id, ex_date }, caller));
  print(answer, () =>
    answer.withdrawn
      ? `Withdrawn. ${product_id} no longer goes ex on ${ex_date}.`
      : `Nothing is declared for ${product_id} on ${ex_date}, so nothing has changed.`,
  );
}
