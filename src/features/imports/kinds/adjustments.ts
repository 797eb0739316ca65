import { positionAt } from '../../../domain/account/account.js';
import { placeOf } from '../../../domain/account/place.js';
import { DIRECT } from '../../../domain/units.js';
import { accountPlan, type Step } from '../account-plan.js';
import {
  COST_ALIASES,
  customerColumn,
  distributorColumn,
  LOT_ALIASES,
  productColumn,
  QTY_ALIASES,
} from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { atDistributor } from '../known-ids.js';
import { ADJUSTMENT_MEANINGS } from '../meanings.js';
import { CONFIRMED_ALIASES } from '../opening-balances.js';
import { oneRowEach } from '../rows.js';
import {
  amountOrZeroCell,
  dateCell,
  idCell,
  keyCell,
  noteCell,
  optional,
  required,
  signedQtyCell,
} from '../sheet/index.js';

export const adjustments = defineKind({
  columns: {
    adjustment_id: required(idCell, '调整编号', '调账编号'),
    customer_id: customerColumn,
    product_id: productColumn,
    distributor_id: distributorColumn,
    qty: required(signedQtyCell, '调整份额', ...QTY_ALIASES),
    date: required(dateCell, '调整日期', '日期'),
    confirmed_at: optional(dateCell, ...CONFIRMED_ALIASES),
    reason: required(noteCell, '调整原因', '原因'),
    lot_id: optional(idCell, ...LOT_ALIASES),
    cost_amount: optional(amountOrZeroCell, ...COST_ALIASES),
    group_id: optional(keyCell, '交易组编号', '关联交易'),
  },
  guide: {
    about: about.adjustments(),
    notes: {
      adjustment_id: note.adjustmentId(),
      distributor_id: note.atDirect(),
      confirmed_at: note.heldFrom(),
      group_id: note.correctedTrade(),
    },
  },
  options: ['distributor'],
  meanings: ADJUSTMENT_MEANINGS,
  check: (rows, checking) =>
    accountPlan(
      atDistributor(rows, checking.options.distributor, checking),
      (own) =>
        oneRowEach(own, (row) => row.adjustment_id, {
          problems: checking.problems,
          column: 'adjustment_id',
          copies: 'refused',
        }).map((read): Step => {
          const { row, customer_id, distributor_id = DIRECT, ...adjustment } = read;
          return {
            rows: [read],
            command: {
              type: 'AdjustShares',
              adjustment: { ...adjustment, distributor_id },
              force: checking.options.force,
            },
            replaces: {
              subject: { product_id: read.product_id, date: read.date },
              valuesIn: (account) => ({ qty: positionAt(account, placeOf(read))?.holding.qty ?? '0.00' }),
            },
          };
        }),
      checking,
    ),
});
