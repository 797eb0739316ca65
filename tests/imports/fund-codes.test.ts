import * as assert from 'uvu/assert';
import { refusal } from '../support/ledger.js';
import { assertHas, scenarios } from '../support/scenario.js';
import { BOND } from '../support/seed.js';

const scenario = scenarios('fund codes in a products file');

scenario('a bare code changes the fund whose id ends in it only if that is the same fund', async (ledger) => {
  const { name, fund_company, ta_code } = await ledger.product(BOND);
  const row = {
    product_id: '110022',
    name,
    fund_company,
    ta_code,
    product_type: 'bond',
    risk_level: 'R3',
    subscribe_fee_rate: '0.003',
  };
  const load = (changes: object) =>
    ledger.importFile({ kind: 'products', content: [{ ...row, ...changes }] });
  assert.match(
    (await refusal(load({ name: 'Another fund' }), 'VALIDATION_FAILED')).message,
    `could be ${BOND}`,
  );
  assertHas(await ledger.product(BOND), { name, risk_level: 'R2' });
  await load({});
  assertHas(await ledger.product(BOND), { risk_level: 'R3' });
});

scenario.run();
