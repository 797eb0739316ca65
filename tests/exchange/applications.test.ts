import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHmac } from 'node:crypto';
import * as assert from 'uvu/assert';
import { accountIdOf } from '../../src/domain/kinds/application/ids.js';
import { assertVerifies, evening, KILLED, onNode } from '../day-end/steps.js';
import { openTestLedger, refusal, type TestLedger } from '../support/ledger.js';
import { assertHas, holdingOf, logPosition, scenarios } from '../support/scenario.js';
import { BOND, seedCustomer, seedFund, STOCK } from '../support/seed.js';
import {
  application,
  assertRecords,
  fileOf,
  HOLDER,
  inbox,
  MONDAY,
  opening,
  read,
  seedExchange,
  TUESDAY,
  written,
  type Fields,
} from './files.js';

const scenario = scenarios('applications');
const ANSWER = 'AppSheetSerialNo BusinessCode ReturnCode';
const ofHolder = (number: string, code: string, rest: Fields = {}) =>
  opening(number, { BusinessCode: code, TAAccountID: HOLDER, ...rest });

scenario('every application that is refused gets its return code', async (ledger) => {
  await seedFund(ledger, 'PROD-000001', { can_subscribe: false });
  await seedExchange(ledger);
  await seedCustomer(ledger, 'FROZEN');
  await ledger.setAccountStatus('FROZEN', { status: 'frozen', reason: 'court' });
  const buy = { ApplicationAmount: '100' };
  const trades: [string, Fields, string][] = [
    ['020', buy, '120 0103'],
    ['XYZ', buy, 'XYZ 0103'],
    ['001', buy, '101 0103'],
    ['022', { ...buy, TAAccountID: '404' }, '122 0009'],
    ['022', { ...buy, TAAccountID: '张三' }, '122 0009'],
    ['022', { ...buy, TAAccountID: '' }, '122 0009'],
    ['022', { ...buy, TAAccountID: 'FROZEN' }, '122 0002'],
    ['022', { ...buy, FundCode: '999999' }, '122 0200'],
    ['022', { ...buy, FundCode: '000001' }, '122 0381'],
    ['022', { ...buy, TransactionDate: '20260230' }, '122 0201'],
    ['022', { ...buy, TransactionDate: '19990104' }, '122 0201'],
    ['022', { ...buy, TransactionDate: '20260309' }, '122 0201'],
    ['022', { ...buy, DiscountRateOfCommission: '1.5' }, '122 0216'],
    ['022', { ...buy, ChargeType: '1' }, '122 0216'],
    ['022', { ...buy, DistributorCode: '303' }, '122 9999'],
    ['022', {}, '122 0207'],
    ['024', {}, '124 0206'],
    ['036', { ApplicationVol: '1', CodeOfTargetFund: '999999' }, '136 0223'],
    ['036', { ApplicationVol: '1', CodeOfTargetFund: '000001' }, '136 0368'],
    ['026', { ApplicationVol: '1', TargetDistributorCode: '777' }, '126 0306'],
    ['031', { ApplicationVol: '30000.01' }, '131 0001'],
    ['032', { ApplicationVol: '5' }, '132 0399'],
    ['052', { OriginalAppSheetNo: 'none' }, '152 0345'],
  ];
  await ledger.freeze(HOLDER, {
    product_id: BOND,
    distributor_id: '002',
    qty: '5',
    reason: 'court',
    client_request_id: 'k',
  });
  const files = {
    '01': [
      opening('a', { CertificateNo: '' }),
      opening('b', { InvestorName: '' }),
      ofHolder('c', '002'),
      ofHolder('d', '009'),
    ],
    '03': [
      ...trades.map(([code, rest], index) => application(`n${index}`, code, rest)),
      application('', '022', buy),
      application('n7', '029', { DefDividendMethod: '1' }),
    ],
  };
  assertHas(await read(ledger, files), { refused: 29, accepted: 0 });
  const { records, bytes } = await written(ledger, TUESDAY);
  assertRecords(records['02'], `${ANSWER} TAAccountID`, [
    'a 101 0100 -',
    'b 101 0106 -',
    `c 102 0362 ${HOLDER}`,
    `d 109 0103 ${HOLDER}`,
  ]);
  assertRecords(records['04'], ANSWER, [
    ...trades.map(([, , answer], index) => `n${index} ${answer}`),
    '- 122 0139',
    'n7 129 0354',
  ]);

  // An answer stands, although its cause has gone.
  await seedCustomer(ledger, '404');
  await read(ledger, { '01': [opening('e', { TransactionAccountID: 'T1' })] }, { date: '20260303' });
  const position = await logPosition(ledger);
  assertHas(await read(ledger, files), { repeated: 29 });
  assert.is(await logPosition(ledger), position);
  assert.equal(
    (await written(ledger, TUESDAY)).bytes['OFD_99_002_20260303_04.TXT'],
    bytes['OFD_99_002_20260303_04.TXT'],
  );
  await assertVerifies(ledger);
});

scenario('a distributor that does not assess its customers has their orders checked', async (ledger) => {
  await seedExchange(ledger);
  await ledger.importFile({
    kind: 'distributors',
    content: [{ distributor_id: '002', name: 'One', assesses_customers: false }],
  });
  const order = application('2', '022', {
    TAAccountID: '',
    TransactionAccountID: 'T2',
    FundCode: '003095',
    ApplicationAmount: '9',
  });
  const { problems } = await read(ledger, { '01': [opening('1')], '03': [order] });
  assertHas(problems[0], { application_number: '2', return_code: '9999' });
  assertRecords((await written(ledger, TUESDAY)).records['04'], ANSWER, ['2 122 9999']);
  await assertVerifies(ledger);
});

scenario(
  'a file that is not whole, or not ours, stores nothing, and nor does the file beside it',
  async (ledger) => {
    await seedExchange(ledger);
    const orders = [
      application('2', '022', { ApplicationAmount: '100' }),
      application('3', '022', { ApplicationAmount: '100' }),
    ];
    const good = fileOf('03', orders).toString('latin1');
    const faults: [Buffer | string, RegExp][] = [
      [good.slice(0, -30), /_03\.TXT, line 34/],
      [good.replace('\r\n00000002\r\n', '\r\n00000003\r\n'), /_03\.TXT, line \d+/],
      [fileOf('03', orders, { receiver: '98' }), /line 4, receiver.*EXCHANGE_TA_CODE is 99/],
      [fileOf('03', orders, { sender: '777' }), /line 3, sender.*import distributors/],
    ];
    const before = await logPosition(ledger);
    const { folder, paths } = inbox({ '01': [opening('1')], '03': orders });
    const path = join(folder, 'OFD_002_99_20260302_03.TXT');
    for (const [content, message] of faults) {
      writeFileSync(path, content);
      assert.match((await refusal(ledger.readExchange({ paths }), 'VALIDATION_FAILED')).message, message);
    }
    rmSync(path);
    assert.match(
      (await refusal(ledger.readExchange({ paths }), 'VALIDATION_FAILED')).message,
      'which is not beside it',
    );
    assert.is(await logPosition(ledger), before);
    writeFileSync(join(folder, 'ofd_002_99_20260302_03.txt'), good);
    assertHas(await ledger.readExchange({ paths: [...paths, folder] }), { records: 3, accepted: 3 });
  },
);

scenario('a late file cancels an order of its day, until that day is fixed', async (ledger) => {
  await seedExchange(ledger);
  const cancel = (number: string, OriginalAppSheetNo: string, TransactionTime = '') =>
    application(number, '052', { OriginalAppSheetNo, TransactionTime });
  await read(ledger, {
    '03': ['1', '2'].map((number) => application(number, '024', { ApplicationVol: '100' })),
  });
  await evening(ledger, MONDAY, { [BOND]: '1.25' });
  assertHas(await read(ledger, { '03': [cancel('3', '1'), cancel('4', '2', '150000')] }), {
    accepted: 1,
    refused: 1,
  });
  await ledger.confirm({ date: MONDAY });
  assertHas(await read(ledger, { '03': [cancel('5', '2')] }), { refused: 1 });
  assertHas(await holdingOf(ledger, BOND, HOLDER), { qty: '29900.00', reserved_qty: '0.00' });
  await assertVerifies(ledger);
});

scenario('a cancellation waits with its order, so that the order is not dealt after all', async (ledger) => {
  await seedExchange(ledger);
  const files = {
    '03': [
      application('1', '024', { ApplicationVol: '100', TransactionTime: '180000' }),
      application('2', '052', { OriginalAppSheetNo: '1', TransactionTime: '' }),
    ],
  };
  assertHas(await read(ledger, files), { waiting: 2, refused: 0 });
  ledger.clock.set(`${MONDAY}T19:00:00`);
  assertHas(await read(ledger, files), { accepted: 2 });
  assertHas(await holdingOf(ledger, BOND, HOLDER), { qty: '30000.00', reserved_qty: '0.00' });
});

scenario("a record without the account's id keeps its place among those that have it", async (ledger) => {
  await seedExchange(ledger);
  const changes = ['a', 'b', 'c', 'd'].map((number) =>
    ofHolder(number, '008', { CertificateNo: '', TransactionAccountID: 'T1' }),
  );
  const orders = ['1', '2', '3', '4'].map((number) => application(number, '024', { ApplicationVol: '100' }));
  const files = {
    '01': [
      ...changes,
      ofHolder('e', '003', { CertificateNo: 'NEW' }),
      opening('f', { CertificateNo: 'NEW' }),
    ],
    '03': [...orders, application('5', '052', { TAAccountID: '', OriginalAppSheetNo: '4' })],
  };
  assertHas(await read(ledger, files), { accepted: 11, problems: [] });
  assert.is((await ledger.customers()).items.length, 1);
  assertHas(await holdingOf(ledger, BOND, HOLDER), { reserved_qty: '300.00' });
});

scenario("a message about a broken file shows nothing of a holder's details", async (ledger) => {
  await seedExchange(ledger);
  const { folder, paths } = inbox({ '01': [] });
  const whole = fileOf('01', [opening('13800138000')]).toString('latin1');
  const faults = [
    whole.replace('\r\n00000001\r\n', '\r\n'),
    // A figure and a date take the bytes of the first field.
    whole
      .replace('AppSheetSerialNo\r\n', 'ApplicationAmount\r\nTransactionCfmDate\r\n')
      .replace('\r\n015\r\n', '\r\n016\r\n'),
  ];
  for (const [index, content] of faults.entries()) {
    writeFileSync(join(folder, 'OFD_002_99_20260302_01.TXT'), content, 'latin1');
    const { message } = await refusal(ledger.readExchange({ paths }), 'VALIDATION_FAILED');
    assert.match(message, index === 0 ? 'is not a count' : 'is not a figure');
    assert.not.match(message, '13800138000');
  }
});

scenario('a certificate has one account, at any distributor and on any node', async (ledger) => {
  await seedExchange(ledger);
  const people = Array.from({ length: 20 }, (_, n) =>
    opening(`${n}`, { CertificateNo: `x${n}`, TransactionAccountID: `T${n}` }),
  );
  const other = await openTestLedger({ settings: ledger.env, now: ledger.clock.now });
  const capitals = people
    .map((each) => ({ ...each, CertificateNo: each.CertificateNo.toUpperCase() }))
    .reverse();
  await Promise.all([
    read(ledger, { '01': people }),
    read(other, { '01': capitals }, { sender: '303' }),
  ]).finally(() => other.close());
  const idsAt = async (distributor: string) =>
    (await written(ledger, TUESDAY, distributor)).records['02']!.map(
      (each) => `${each.AppSheetSerialNo} ${each.TAAccountID}`,
    );
  assert.equal(await idsAt('002'), await idsAt('303'));
  assert.is((await ledger.customers()).items.length, 21);

  // The id that a certificate tries first is somebody else's.
  const { certificateSalt } = await ledger.parts.core.catalog();
  const digest = createHmac('sha256', certificateSalt!).update('["1","0","TAKEN",""]').digest('hex');
  await seedCustomer(ledger, accountIdOf(digest, 0));
  await read(ledger, { '01': [opening('taken', { CertificateNo: 'TAKEN' })] });
  assert.ok((await idsAt('002')).includes(`taken ${accountIdOf(digest, 1)}`));
  await assertVerifies(ledger);
});

scenario(
  'an account is changed, closed and found again, and an imported one gains a certificate',
  async (ledger) => {
    await seedExchange(ledger);
    await read(ledger, { '01': [opening('1', { CertificateNo: 'A' })] });
    const id = (await written(ledger, TUESDAY)).records['02']![0]!.TAAccountID!;
    const own = { TAAccountID: id, CertificateNo: 'A' };
    await read(ledger, {
      '01': [
        ofHolder('2', '008', { CertificateNo: 'A' }),
        ofHolder('3', '008', { CertificateNo: 'B' }),
        ofHolder('4', '008', { CertificateNo: 'C' }),
        ofHolder('5', '003', { ...own, InvestorName: '张四' }),
        ofHolder('6', '002', own),
        ofHolder('7', '003', own),
      ],
    });
    assertHas(await ledger.customer(id), { name: '张四', status: 'closed' });
    await read(ledger, {
      '01': [opening('8', { CertificateNo: 'A' }), opening('9', { CertificateNo: 'B' })],
    });
    assertHas(await ledger.customer(id), { name: '张四', status: 'active' });
    assertRecords((await written(ledger, TUESDAY)).records['02'], `${ANSWER} TAAccountID`, [
      ...['1 101 0000', '5 103 0000', '6 102 0000', '7 103 0308', '8 101 0000'].map(
        (each) => `${each} ${id}`,
      ),
      ...['2 108 0100', '3 108 0000', '4 108 0100', '9 101 0000'].map((each) => `${each} ${HOLDER}`),
    ]);
    // Two holders now have the trading account T2, so it names neither.
    const unnamed = application('10', '022', {
      TAAccountID: '',
      TransactionAccountID: 'T2',
      ApplicationAmount: '9',
    });
    assertHas((await read(ledger, { '03': [unnamed] })).problems[0], { return_code: '0009' });
    await assertVerifies(ledger);
  },
);

/** Each answer depends on those before it. */
const IN_TURN = {
  '01': [opening('1')],
  '03': [
    application('2', '022', { TAAccountID: '', TransactionAccountID: 'T2', ApplicationAmount: '10030' }),
    application('3', '024', { ApplicationVol: '30000' }),
    application('4', '024', { ApplicationVol: '1' }),
    application('5', '052', { OriginalAppSheetNo: '3' }),
    application('6', '029', { DefDividendMethod: '0' }),
    application('7', '026', { ApplicationVol: '30000', TargetDistributorCode: '303' }),
    application('8', '029', { DefDividendMethod: '1' }),
  ],
};

async function assertEndsRight(ledger: TestLedger) {
  await evening(ledger, MONDAY, { [BOND]: '1.25', [STOCK]: '1' });
  await ledger.confirm({ date: MONDAY });
  const { records } = await written(ledger, TUESDAY);
  assertRecords([...records['02']!, ...records['04']!], ANSWER, [
    '1 101 0000',
    '2 122 0000',
    '3 124 0409',
    '4 124 0001',
    '5 152 0000',
    '6 129 0000',
    '7 126 0000',
    '8 129 0000',
  ]);
  assertRecords((await written(ledger, TUESDAY, '303')).records['05'], 'TotalVolOfDistributorInTA', [
    '30000.00',
  ]);
  await assertVerifies(ledger);
}

scenario('two readings at once answer each application once', async (ledger) => {
  await seedExchange(ledger);
  const { paths } = inbox(IN_TURN);
  const other = await openTestLedger({ settings: ledger.env, now: ledger.clock.now });
  const [a, b] = await Promise.all([ledger, other].map((node) => node.readExchange({ paths }))).finally(() =>
    other.close(),
  );
  assert.equal([a!.accepted + b!.accepted, a!.refused + b!.refused, a!.repeated + b!.repeated], [7, 1, 8]);
  await assertEndsRight(ledger);
});

scenario(
  'a reading that is killed after every append ends the same, and no outage is an answer',
  async (ledger) => {
    await seedExchange(ledger);
    const { paths } = inbox(IN_TURN);
    let kills = 0;
    for (let isDone = false; !isDone;) {
      let appends = 0;
      isDone = await onNode(
        ledger,
        (_stream, send) => (appends++ === 0 ? send() : Promise.resolve(KILLED)),
        (node) =>
          node.readExchange({ paths }).then(
            () => true,
            (error) => (assert.is(error.code, 'LEDGER_UNAVAILABLE'), kills++, false),
          ),
      );
    }
    assert.ok(kills >= 12, `${kills}`);
    await assertEndsRight(ledger);
  },
);

scenario.run();
