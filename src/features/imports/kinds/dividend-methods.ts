import { placeOf, positionKey } from '../../../domain/account/place.js';
import { chosenMethod } from '../../../domain/kinds/dividend/decide.js';
import { DIRECT } from '../../../domain/units.js';
import { accountPlan, type Step } from '../account-plan.js';
import { customerColumn, distributorColumn, dividendMethodCell, productColumn } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { atDistributor } from '../known-ids.js';
import { DIVIDEND_METHOD_MEANINGS } from '../meanings.js';
import { oneRowEach } from '../rows.js';
import { required } from '../sheet/index.js';

export const dividendMethods = defineKind({
  columns: {
    customer_id: customerColumn,
    product_id: productColumn,
    distributor_id: distributorColumn,
    method: required(dividendMethodCell, '分红方式', '默认分红方式', '收益分配方式', 'dividend_method'),
  },
  guide: { about: about.dividendMethods(), notes: { distributor_id: note.atDirect() } },
  options: ['distributor'],
  meanings: DIVIDEND_METHOD_MEANINGS,
  check: (rows, checking) =>
    accountPlan(
      atDistributor(rows, checking.options.distributor, checking),
      (own) =>
        oneRowEach(own, (row) => positionKey(placeOf(row)), {
          problems: checking.problems,
          column: 'product_id',
          copies: 'dropped',
        }).map((row): Step => {
          const { product_id, distributor_id = DIRECT, method } = row;
          return {
            rows: [row],
            command: { type: 'ChooseDividendMethod', choice: { product_id, distributor_id, method } },
            replaces: {
              subject: { product_id },
              valuesIn: (account) => ({ method: chosenMethod(account, placeOf(row)) ?? null }),
            },
          };
        }),
      checking,
    ),
});
