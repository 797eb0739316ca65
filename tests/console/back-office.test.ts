import { readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SignJWT } from 'jose';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { secretOf } from '../../src/interfaces/auth/secret.js';
import { LedgerError } from '../../src/domain/errors.js';
import { verbatim } from '../../src/messages/failure.js';
import { fileOf, opening } from '../exchange/files.js';
import { dividendOf, MONEY_FUND } from '../support/example.js';
import { resultOf, tempFolder } from '../support/ledger.js';
import {
  BOND,
  CUSTOMER,
  EXAMPLE,
  seedAction,
  seedCustomer,
  seedDistributors,
  seedFund,
  seedIncome,
  seedNav,
  STOCK,
} from '../support/seed.js';
import { withDatabase } from '../support/tables.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: back office');

const upload = (page: Page, content: string | Buffer) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: '净值.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });

async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFile(await download.path(), 'utf8');
}

test('a risk officer handles an alert, and Enter in the note decides nothing', async (open, api) => {
  await api.ledger.trade({ ...EXAMPLE, customer_id: 'CUST-1005', qty: '600000' });
  const page = await open('alerts?customer_id=CUST-1005', { roles: ['risk_officer'] });
  await sees(page, 'A trade of ¥618,000.00 reaches the threshold of ¥500,000.00.');
  await field(page, 'Note').fill('Sold a flat');
  await field(page, 'Note').press('Enter');
  await press(page, 'Dismiss');
  await sees(page, /Dismissed\s*Decided by\s*risk_officer.*Sold a flat/);
  assert.is((await api.ledger.alerts({ customer_id: 'CUST-1005' })).items[0]?.status, 'dismissed');
  await page.reload();
  await sees(page, 'No alert matches');
});

test('an import names a bad row, previews a correction, and gives adjustments that import', async (open, api) => {
  await api.ledger.trade(EXAMPLE);
  await api.ledger.freeze(CUSTOMER, { product_id: STOCK, qty: '51456.95', reason: 'A pledge' });
  const page = await open('imports', { roles: ['ops'] });
  await field(page, 'Fund').selectOption(STOCK);
  await upload(page, '净值日期,单位净值\n2026/3/1,one\n');
  await press(page, 'Preview');
  await sees(page, 'is not a number', 'Problems in the file');

  await upload(page, '净值日期,单位净值\n2026/3/1,1.0\n');
  await field(page, 'Fund').selectOption(STOCK);
  await page.getByLabel('Correct what is recorded').check();
  await press(page, 'Preview');
  await sees(page, /2026-03-01.*1\.0000/, 'Preview: nothing is stored yet');
  assert.is((await api.ledger.product(STOCK)).nav, '0.9500');
  // Of 2,672.85 shares too many, 2,000 are free.
  await sees(page, /-2,672\.85\s*0\.00\s*0\.00\s*-672\.85/);
  await sees(page, 'Waiting shares are reserved or frozen');
  await sees(page, 'can be saved after the import');
  assert.is(await page.getByRole('button', { name: 'Save the adjustments' }).count(), 0);
  await press(page, 'Import');
  await sees(page, 'New or changed: 1', 'Imported');
  assert.is((await api.ledger.product(STOCK)).nav, '1.0000');

  const adjustments = await downloaded(page, 'Save the adjustments');
  await field(page, 'The file holds').selectOption('adjustments');
  await upload(page, adjustments);
  await press(page, 'Preview');
  await press(page, 'Import');
  await sees(page, 'New or changed: 1', 'Imported');
  assert.is(
    (await api.ledger.holdings(CUSTOMER)).items.find((it) => it.product_id === STOCK)?.qty,
    '51456.95',
  );
});

test('the day-end run is held to its preview, a forced ratio defers the rest, and an overdue order expires', async (open, {
  ledger,
}) => {
  const order = (product_id: string) =>
    resultOf(ledger.placeOrder({ customer_id: CUSTOMER, trade_type: 'redeem', product_id, qty: '1000' }));
  const [priced, unpriced] = [await order(BOND), await order('PROD-000198')];
  ledger.clock.set('2026-03-09T18:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0400');
  const page = await open('evening?date=2026-03-02', { roles: ['ops'] });
  await press(page, 'Preview');
  await sees(page, /To be confirmed: 1\. To stay pending: 1.*The NAV is not in yet/);
  assert.is(await field(page, `Ratio ${BOND}`).count(), 0);
  await page.getByLabel('Force a ratio').check();
  await field(page, `Ratio ${BOND}`).fill('0.8');
  await page.getByRole('button', { name: 'Confirm the orders' }).waitFor({ state: 'detached' });
  await press(page, 'Preview');
  await sees(page, '832.00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0500');
  await press(page, 'Confirm the orders');
  await sees(page, 'Preview it again');
  await press(page, 'Preview');
  await press(page, 'Confirm the orders');
  await sees(page, /800\.00\s*840\.00.*200\.00/, 'The run has finished');
  assert.match(await downloaded(page, 'Download CSV'), priced.group_id);

  await press(page, 'See which would expire');
  await sees(page, 'Would expire: 2.');
  await press(page, 'Expire them');
  await sees(page, 'Expired: 2.');
  assert.is((await ledger.group(unpriced.group_id)).status, 'expired');
});

test("a distributor's late file makes a large day, whose ratio leaves linked orders", async (open, {
  ledger,
}) => {
  await seedFund(ledger, 'SMALL');
  await seedDistributors(ledger, 'BANK');
  const page = await open('imports', { roles: ['ops'] });
  await field(page, 'The file holds').selectOption('holdings');
  await field(page, 'Distributor').selectOption('BANK');
  await field(page, 'Held since, if a row has no date').fill('2024-01-02');
  await upload(
    page,
    `customer_id,product_id,qty,cost_amount,as_of\n${CUSTOMER},SMALL,1000,1000,2026-02-27\n`,
  );
  await press(page, 'Preview');
  await press(page, 'Import');
  await sees(page, 'New or changed: 1', 'Imported');

  ledger.clock.set('2026-03-02T18:00:00');
  await seedNav(ledger, 'SMALL', '2026-03-02', '1.0000');
  await go(page, 'submissions');
  await sees(page, 'Place the orders');
  await field(page, 'Distributor').selectOption('BANK');
  const row = (key: string, qty: number) => `${key},${CUSTOMER},redeem,SMALL,${qty},2026-03-02 14:00:00\n`;
  await upload(
    page,
    `client_request_id,customer_id,trade_type,product_id,qty,applied_at\n${row('a', 500)}${row('b', 501)}`,
  );
  await press(page, 'Place the orders');
  await sees(page, /Accepted: 1.*Refused: 1.*Not enough free shares.*2026-03-02\s*Pending/, 'Submitted');

  await go(page, 'evening');
  await press(page, 'Preview');
  await sees(page, /SMALL.*1,000\.00\s*Large 500\.00\s*To be given/);
  assert.ok(await page.getByRole('button', { name: 'Confirm the orders' }).isDisabled());
  await field(page, 'Ratio SMALL').fill('40%');
  await press(page, 'Preview');
  await press(page, 'Confirm the orders');
  await sees(page, 'is fixed at a ratio of 40.00%');
  await press(page, 'Preview');
  await sees(page, /40\.00%\s*fixed already/);
  assert.is(await field(page, 'Ratio SMALL').count(), 0);
  await go(page, 'trades?status=pending');
  await sees(page, /Distributor BANK · BANK\s*2026-03-03\s*deferred/, 'Newest first');
  await follow(page, /^RED-/);
  await sees(page, /what large redemptions left.*Distributor BANK · BANK.*300\.00 shares/);
  await follow(page, /^RED-/);
  await sees(page, '300.00 shares are deferred');
  await sees(page, /Rest deferred\s*300\.00 shares, dated 2026-03-03/, 'Events');
  await go(page, `accounts/${CUSTOMER}`);
  await sees(
    page,
    /SMALL\s*Distributor BANK\s*BANK\s*800\.00\s*500\.00\s*in orders 300\.00/,
    'By distributor',
  );
});

test("a customer's choice reaches a dividend, another is withdrawn, and income is carried", async (open, {
  ledger,
}) => {
  await seedFund(ledger, 'PAYER');
  await seedFund(ledger, 'CASH', MONEY_FUND);
  await seedCustomer(ledger, 'SAVER', [['PAYER', '1000', 30]]);
  await seedCustomer(ledger, 'EARNER', [['CASH', '20000', 30]]);
  await seedAction(ledger, 'PAYER', dividendOf('2026-03-03', '0.2'));
  await seedAction(ledger, 'PAYER', dividendOf('2026-03-10', '0.01'));
  const own = await open('', { roles: ['customer'], customerId: 'SAVER' });
  await press(own, 'Reinvest them');
  await sees(own, 'Take cash', 'Dividend methods');

  const page = await open('funds/PAYER', { roles: ['ops'] });
  await press(page, 'Withdraw');
  await sees(page, 'Withdraw what goes ex on 2026-03-10 in');
  assert.is((await ledger.actions('PAYER')).items.length, 2);
  await press(page, 'Withdraw it');
  await page.getByText('2026-03-10').first().waitFor({ state: 'detached' });

  ledger.clock.set('2026-03-03T20:00:00');
  await seedNav(ledger, 'PAYER', '2026-03-03', '0.8000');
  await seedIncome(ledger, 'CASH', { '2026-03-02': '0', '2026-03-03': '0.5' });
  await go(page, 'evening');
  await sees(page, /PAYER\s*2026-03-03\s*Dividend.*Declared/, 'Dividends and splits');
  await press(page, 'Preview');
  // 1,000 shares at 0.2 give 200, which buys 250 at 0.8.
  await sees(page, /1,000\.00.*200\.00\s*250\.00/, 'Preview: nothing is stored yet');
  await press(page, 'Confirm the orders');
  await sees(page, /What went ex.*250\.00/, 'The run has finished');
  await own.reload();
  await follow(own, /^DIV-/);
  await sees(own, /200\.00 ÷ 0\.8000.*250\.00/, 'Worked sheet');

  await go(page, 'accounts/EARNER');
  await sees(page, /Unpaid income\s*¥1\.00/);
  await go(page, 'carry');
  await field(page, 'Income through').fill('2026-03-03');
  await field(page, 'Fund').selectOption('CASH');
  await press(page, 'Preview');
  await press(page, 'Carry the income');
  await sees(page, /CASH\s*1\s*1\.00\s*1\.00/, 'The carry has finished');
  await go(page, 'movements?customer_id=EARNER');
  await follow(page, /^INC-/);
  await sees(page, /Proved\..*Income carried/s);
  await sees(page, /2026-03-03\s*0\.5000.*20,000\.00 × 0\.5000 ÷ 10000.*1\.00/, 'Worked sheet');
});

test('a transfer whose answer is lost moves once after a reload, and a reversal asks first', async (open, {
  ledger,
}) => {
  await seedCustomer(ledger, 'HEIR', []);
  const page = await open(`transfers?customer=${CUSTOMER}`, { roles: ['ops'] });
  await page.route(/api\/transfers/, async (route) => (await route.fetch(), route.abort()));
  await field(page, 'Fund').selectOption(BOND);
  await field(page, 'Shares').fill('1,000');
  await field(page, 'To customer id').fill('HEIR');
  await press(page, 'Check the transfer');
  await press(page, 'Move the shares');
  await sees(page, 'not known to have finished');
  await page.unrouteAll();
  await page.reload();
  await press(page, 'Send it again');
  await follow(page, 'See the audit sheet');
  await sees(page, /Shares sent.*Shares arrived/s, 'Events');
  assert.is((await ledger.holdings('HEIR')).items[0]?.qty, '1000.00');

  const { group_id } = await resultOf(ledger.trade({ ...EXAMPLE, qty: '100' }));
  await go(page, `trades/${group_id}`);
  await press(page, 'Reverse');
  await field(page, 'Reason').fill('Wrong customer');
  assert.is((await ledger.group(group_id)).status, 'completed');
  await press(page, 'Reverse the trade');
  await sees(page, /It was reversed on 2026-03-02.*Wrong customer.*Proved\./s);

  await go(page, 'accounts/HEIR');
  await press(page, 'Account status');
  await field(page, 'Reason').fill('Papers');
  await press(page, 'Change the status');
  await sees(page, /Individual\s*Frozen/);
});

test('an altered row shows on the audit sheet, and repair mends it', async (open, api) => {
  const { group_id } = await resultOf(api.ledger.trade(EXAMPLE));
  await api.ledger.status({ wait: true });
  await withDatabase(api.ledger.parts.settings, 'core', (db) => db('core_trade').update({ amount: '1.23' }));
  const page = await open('trades', { roles: ['ops'] });
  await follow(page, new RegExp(group_id.slice(-6)));
  await sees(page, /core_trade\.amount.*1\.23/, 'Differences found');
  await press(page, 'Repair');
  await sees(page, /Repaired from the log.*Proved\./);
});

test('shares are frozen and released, and an auditor finds who did it', async (open) => {
  const page = await open(`accounts/${CUSTOMER}`, { roles: ['ops', 'auditor'] });
  await press(page, 'Freeze shares');
  await field(page, 'Fund').selectOption(BOND);
  await field(page, 'Shares').fill('1200');
  await field(page, 'Reason').fill('Court order');
  await press(page, 'Freeze');
  await sees(page, /48,800\.00\s*frozen 1,200\.00/, 'Holdings');
  await press(page, 'Release');
  await press(page, 'Release them');
  await sees(page, 'Released', 'Frozen shares');
  await go(page, `audit-log?customer_id=${CUSTOMER}`);
  await sees(page, /Shares released.*ops\+auditor.*Shares frozen/s);
});

test('a file that is mended on disk has to be chosen again', async (open) => {
  const path = join(tempFolder(), 'navs.csv');
  await writeFile(path, `product_id,nav_date,nav\n${STOCK},2026-03-02,one\n`);
  await utimes(path, 0, 1000);
  const page = await open('imports', { roles: ['ops'] });
  const chooser = page.locator('input[type=file]');
  await chooser.setInputFiles(path);
  await press(page, 'Preview');
  await sees(page, 'is not a number', 'Problems in the file');
  await writeFile(path, `product_id,nav_date,nav\n${STOCK},2026-03-02,0.96\n`);
  await press(page, 'Preview');
  await sees(page, 'Choose it again');
  assert.is(await chooser.inputValue(), '');
  await chooser.setInputFiles(path);
  await press(page, 'Preview');
  await sees(page, '0.9600', 'Preview: nothing is stored yet');
});

test('a write whose outcome is unknown is no success', async (open, { ledger }) => {
  function loseNextAnswer(method: 'putCustomer' | 'importFile' | 'confirm') {
    const real: any = ledger[method];
    ledger[method] = async (...args: unknown[]) => {
      await (ledger[method] = real)(...args);
      throw new LedgerError('OUTCOME_UNKNOWN', verbatim(`Send the ${method} again.`));
    };
  }
  const page = await open(`accounts/${CUSTOMER}`, { roles: ['ops'] });
  async function pressInVain(button: string, method: Parameters<typeof loseNextAnswer>[0]) {
    loseNextAnswer(method);
    await press(page, button);
    await sees(page, new RegExp(`The outcome is not known yet\\s*Send the ${method} again`));
  }

  await press(page, 'Edit');
  await pressInVain('Save', 'putCustomer');

  await go(page, 'imports');
  await upload(page, `product_id,nav_date,nav\n${STOCK},2026-03-02,0.96\n`);
  await press(page, 'Preview');
  await sees(page, 'Preview: nothing is stored yet');
  await pressInVain('Import', 'importFile');

  await go(page, 'evening');
  await pressInVain('Preview', 'confirm');
});

test('an account page asks for the holdings once', async (open, { ledger }) => {
  const { holdings } = ledger;
  let asked = 0;
  ledger.holdings = (...args) => (asked++, holdings(...args));
  await sees(await open(`accounts/${CUSTOMER}`, { roles: ['ops'] }), '50,000.00', 'Holdings');
  assert.is(asked, 1);
});

test('a token with no known role is told so, and can sign out', async (open, api) => {
  const token = await new SignJWT({ sub: 'amy', roles: ['admin'] })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(secretOf(api.ledger.parts.settings));
  const page = await open('', { roles: [] });
  await field(page, 'Access token').fill(token);
  await press(page, 'Sign in');
  await sees(page, 'none of this ledger’s roles');
  await press(page, 'Sign out');
  await sees(page, 'Access token');
});

test('an operator reads an exchange file, and downloads its confirmations', async (open, api) => {
  await seedDistributors(api.ledger, 'BANK');
  const page = await open('exchange', { roles: ['ops'] });
  await upload(page, fileOf('01', [opening('1'), opening('2', { InvestorName: '' })], { sender: 'BANK' }));
  await press(page, 'Preview');
  await sees(page, /Accepted: 1\. Refused: 1.*nothing is stored.*0106/, 'Applications');
  await press(page, 'Read');
  await sees(page, /Accepted: 1\. Refused: 1(?!.*nothing is stored)/, 'Applications');
  await field(page, 'Distributor').selectOption('BANK');
  await field(page, 'Confirmation day').fill('2026-03-03');
  assert.match(await downloaded(page, 'Download'), 'OFD_99_BANK_20260303_02.TXT');
});

test.run();
