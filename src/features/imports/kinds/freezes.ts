import { hash } from 'node:crypto';
import { freezeIdOf } from '../../../domain/kinds/freeze/decide.js';
import type { FreezeRequest } from '../../../domain/kinds/freeze/events.js';
import { DIRECT } from '../../../domain/units.js';
import { accountPlan, type Step } from '../account-plan.js';
import { customerColumn, distributorColumn, productColumn, QTY_ALIASES } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { atDistributor } from '../known-ids.js';
import { FREEZE_MEANINGS } from '../meanings.js';
import { oneRowEach } from '../rows.js';
import {
  amountCell,
  dateCell,
  keyCell,
  noteCell,
  optional,
  required,
  yesNoCell,
  type RowOf,
} from '../sheet/index.js';
import { say } from '../wording.js';

const KEY_DIGITS = 32;

const columns = {
  customer_id: customerColumn,
  product_id: productColumn,
  distributor_id: distributorColumn,
  qty: required(amountCell, '冻结份额', '冻结数量', '申请份额', ...QTY_ALIASES),
  reason: required(noteCell, '冻结原因', '原因', '冻结事由'),
  client_request_id: optional(keyCell, '冻结编号', '申请单号', '申请单编号', '流水号', 'key'),
  ends_on: optional(dateCell, '冻结截止日期', '冻结截止日', '冻结到期日', '截止日期', '到期日', 'end_date'),
  override_orders: optional(yesNoCell, '优先于委托', '是否优先于委托', '强制冻结'),
};

export const freezes = defineKind({
  columns,
  guide: {
    about: about.freezes(),
    notes: {
      distributor_id: note.atDirect(),
      client_request_id: note.freezeKey(),
      override_orders: note.overridesOrders(),
    },
  },
  options: ['distributor'],
  meanings: FREEZE_MEANINGS,
  check: (rows, checking) =>
    accountPlan(
      atDistributor(rows, checking.options.distributor, checking),
      (own) =>
        oneRowEach(own, (row) => `${row.distributor_id ?? DIRECT} ${requestOf(row).client_request_id}`, {
          problems: checking.problems,
          column: 'client_request_id',
          copies: 'refused',
          remedy: say.ownKeys(),
        }).map((row): Step => ({ rows: [row], command: { type: 'FreezeShares', request: requestOf(row) } })),
      checking,
      (row, account) => {
        if (account.records.freezes.get(freezeIdOf(account, requestOf(row)))?.released_at)
          checking.warnings.ofRow(row.row, 'client_request_id', say.released());
        return row;
      },
    ),
});

/** A row without a key gets one from what it says, so that importing it again freezes nothing more. */
function requestOf(row: RowOf<typeof columns>): FreezeRequest {
  const { product_id, distributor_id = DIRECT, qty, reason, ends_on, override_orders } = row;
  const contents = JSON.stringify([product_id, qty, reason, ends_on, override_orders ?? false]);
  const client_request_id = row.client_request_id ?? `row-${hash('sha256', contents).slice(0, KEY_DIGITS)}`;
  return {
    product_id,
    distributor_id,
    qty,
    reason,
    client_request_id,
    ends_on,
    ...(override_orders && { override_orders }),
  };
}
