import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import * as assert from 'uvu/assert';
import type { FieldName } from '../../src/features/exchange/format/dictionary.js';
import { openFile, type DataFile } from '../../src/features/exchange/format/read.js';
import { tempFolder, type TestLedger } from '../support/ledger.js';
import { BOND, seedCustomer } from '../support/seed.js';

// Distributors' files in version 21, built by hand and without the product's writer.

export type Fields = Record<string, string>;

/** A width, and for a figure its decimals. */
const COMMON = {
  AppSheetSerialNo: [24],
  BusinessCode: [3],
  DistributorCode: [9],
  BranchCode: [9],
  TransactionAccountID: [17],
  TransactionDate: [8],
  TransactionTime: [6],
  TAAccountID: [12],
};
const LAYOUTS: Record<string, Record<string, number[]>> = {
  '01': {
    ...COMMON,
    CertificateType: [1],
    CertificateNo: [30],
    InvestorName: [120],
    IndividualOrInstitution: [1],
    Address: [120],
    MobileTelNo: [24],
    DepositAcct: [19],
  },
  '03': {
    ...COMMON,
    FundCode: [6],
    ApplicationAmount: [16, 2],
    ApplicationVol: [16, 2],
    DiscountRateOfCommission: [5, 4],
    ChargeType: [1],
    LargeRedemptionFlag: [1],
    CodeOfTargetFund: [6],
    TargetDistributorCode: [9],
    TargetTransactionAccountID: [17],
    OriginalAppSheetNo: [24],
    OriginalSerialNo: [20],
    DefDividendMethod: [1],
    FrozenCause: [1],
  },
};

export const HOLDER = '100000000001';
export const [MONDAY, TUESDAY, WEDNESDAY, THURSDAY] = [
  '2026-03-02',
  '2026-03-03',
  '2026-03-04',
  '2026-03-05',
];

export const gb = (text: string, width = 0) => {
  const bytes = iconv.encode(text, 'gb18030');
  return Buffer.concat([bytes, Buffer.alloc(Math.max(0, width - bytes.length), ' ')]);
};

export function fileOf(
  type: string,
  records: Fields[],
  { sender = '002', receiver = '99', date = '20260302' } = {},
) {
  const layout = Object.entries(LAYOUTS[type]!);
  const usual = {
    DistributorCode: sender,
    BranchCode: 'B1',
    TransactionDate: date,
    TransactionTime: '100000',
  };
  const lineOf = (given: Fields) =>
    layout.map(([name, [width, decimals]]) => {
      const value = ({ ...usual, ...given } as Fields)[name] ?? '';
      if (decimals === undefined) return gb(value, width);
      const [whole, fraction = ''] = value.split('.');
      return gb((whole + fraction.padEnd(decimals, '0')).padStart(width!, '0'));
    });
  const head = [
    'OFDCFDAT',
    '21  ',
    sender.padEnd(9),
    receiver.padEnd(9),
    date,
    '001',
    type,
    ' '.repeat(8),
    ' '.repeat(8),
  ];
  const names = [String(layout.length).padStart(3, '0'), ...layout.map(([name]) => name)];
  const lines = [...head, ...names, String(records.length).padStart(8, '0')].map((line) => [gb(line)]);
  return Buffer.concat(
    [...lines, ...records.map(lineOf), [gb('OFDCFEND')]].flatMap((line) => [...line, gb('\r\n')]),
  );
}

/** A folder with an index and its files, which it lists in the order given. */
export function inbox(files: Record<string, Fields[]>, { sender = '002', date = '20260302' } = {}) {
  const folder = tempFolder();
  const names = Object.entries(files).map(([type, records]) => {
    writeFileSync(
      join(folder, `OFD_${sender}_99_${date}_${type}.TXT`),
      fileOf(type, records, { sender, date }),
    );
    return `OFD_${sender}_99_${date}_${type}.TXT`;
  });
  const index = [
    'OFDCFIDX',
    '21  ',
    sender.padEnd(9),
    '99'.padEnd(9),
    date,
    `00${names.length}`,
    ...names,
    'OFDCFEND',
    '',
  ];
  writeFileSync(join(folder, `OFI_${sender}_99_${date}.TXT`), index.join('\r\n'));
  return { folder, paths: [join(folder, `OFI_${sender}_99_${date}.TXT`)] };
}

export const read = (ledger: TestLedger, ...files: Parameters<typeof inbox>) =>
  ledger.readExchange({ paths: inbox(...files).paths });

export const opening = (number: string, rest: Fields = {}) => ({
  AppSheetSerialNo: number,
  BusinessCode: '001',
  TransactionAccountID: 'T2',
  CertificateType: '0',
  CertificateNo: '11010519491231002X',
  InvestorName: '张三',
  IndividualOrInstitution: '1',
  ...rest,
});

/** By default of HOLDER, in the bond fund. */
export const application = (number: string, code: string, rest: Fields = {}) => ({
  AppSheetSerialNo: number,
  BusinessCode: code,
  TAAccountID: HOLDER,
  TransactionAccountID: 'T1',
  FundCode: '110022',
  ...rest,
});

/** Distributors 002 and 303, which assess their own customers, and HOLDER with 30,000 shares at 002, held 100 days. */
export async function seedExchange(ledger: TestLedger, version303 = '21') {
  const rows = [
    { distributor_id: '002', name: 'One', assesses_customers: true },
    { distributor_id: '303', name: 'Two', assesses_customers: true, exchange_version: version303 },
  ];
  await ledger.importFile({ kind: 'distributors', content: rows });
  await seedCustomer(ledger, HOLDER, [[BOND, '30000', 100, '30000', '002']]);
  ledger.clock.set(`${MONDAY}T17:00:00`);
}

/** A day's files by name, and their records by type. */
export async function written(ledger: TestLedger, date: string, distributor = '002') {
  const folder = tempFolder();
  const report = await ledger.writeExchange({ date, distributor, folder });
  const bytes = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
  const records: Record<string, Fields[]> = {};
  const lines: Record<string, string[]> = {};
  for (const { name, records: count } of report.files.filter((each) => each.name.startsWith('OFD'))) {
    const file = (await openFile([bytes[name]!], name)) as DataFile;
    const found: Fields[] = (records[file.header.type] = []);
    lines[file.header.type] = bytes[name]!.toString('latin1')
      .split('\r\n')
      .slice(-2 - count, -2);
    for await (const record of file.records) {
      const value = (field: FieldName) =>
        /Vol|Amount|Fee|NAV$|^Charge|Unit$|Basis|Reinvest|Income$|Size|^Yield$/.test(field)
          ? record.figure(field)
          : record.text(field);
      found.push(Object.fromEntries(file.fields.map((field) => [field, value(field)])));
    }
  }
  return { report, bytes, records, lines };
}

/** Some fields of each record, joined by spaces and sorted. */
export function assertRecords(records: Fields[] | undefined, names: string, expected: string[]) {
  const shown = records!.map((record) =>
    names
      .split(' ')
      .map((name) => record[name] || '-')
      .join(' '),
  );
  assert.equal(shown.sort(), expected.toSorted());
}
