import type { ProductView } from '../../../ledger/products.js';
import { defineCommand } from '../define.js';
import { say } from '../fund-wording.js';
import { facts, table } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { inWords } from '../voice.js';

export const command = defineCommand(
  'fund',
  "Show a fund's terms and fees, and the changes that are still to come",
  'fund PROD-110022',
)
  .argument('<product>', 'the fund')
  .action(async (productId: string) => {
    const [fund, coming_changes] = await withLedger((ledger) =>
      Promise.all([ledger.product(productId), everyItem((page) => ledger.comingChanges(productId, page))]),
    );
    print({ ...fund, coming_changes }, () => [
      ...describe(fund),
      ...coming_changes.flatMap(({ effective_from: date, changes }) => [
        say.from({ date }),
        ...describe(changes),
      ]),
    ]);
  });

/** Under the names that the files' columns have, so that a row can be compared with what it set. */
function describe(view: Partial<ProductView>): string[] {
  const { redemption_fees, redemption_fees_by_holder_type = {}, subscription_fees, ...terms } = view;
  const schedules = [
    [say.redemptionFees(), redemption_fees],
    ...Object.entries(redemption_fees_by_holder_type).map(
      ([holder_type, tiers]) => [say.holderFees({ holder_type }), tiers] as const,
    ),
    [say.subscriptionFees(), subscription_fees],
  ] as const;
  return [
    facts(terms),
    ...schedules.flatMap(([title, tiers = []]) => {
      const columns = Object.keys(tiers[0] ?? {}).map((name) => [name, name as never] as const);
      return tiers.length > 0
        ? `${inWords(title)}\n${table<object>(tiers, Object.fromEntries(columns))}`
        : [];
    }),
  ];
}
