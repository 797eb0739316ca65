import type { Catalog } from '../../domain/catalog/catalog.js';
import { reasonOfIssue } from '../../domain/issues.js';
import { tradeSchema } from '../../domain/kinds/trade/requests.js';
import { DIRECT } from '../../domain/units.js';
import {
  customerColumn,
  distributorColumn,
  FUND_ALIASES,
  LABEL_COLUMNS,
  QTY_ALIASES,
} from '../imports/common-columns.js';
import { about, note } from '../imports/guide-wording.js';
import { atDistributor, idFindersOf } from '../imports/known-ids.js';
import { listed } from '../imports/listed.js';
import { givenDistributor, TRADE_MEANINGS } from '../imports/meanings.js';
import { oneRowEach } from '../imports/rows.js';
import {
  amountCell,
  CellProblem,
  choiceCell,
  fundCell,
  keyCell,
  NO_VALUE,
  optional,
  Problems,
  proportionCell,
  readSheet,
  required,
  type CellType,
  type RowOf,
  type Warnings,
} from '../imports/sheet/index.js';
import type { SheetContent } from '../imports/sheet/open-table.js';
import { fileProblem } from '../imports/sheet/problems.js';
import type { Guide } from '../imports/templates.js';
import { appliedAtOf, appliedColumns } from './applied-at.js';
import { withKeys, type ReadRow, type TradeRow } from './file-keys.js';
import type { SubmissionOptions } from './schemas.js';
import { say } from './wording.js';

const LISTED_ROWS = 20;

const tradeTypeCell = choiceCell({ convert: ['转换', '基金转换'], subscribe: ['申购'], redeem: ['赎回'] });

/** The digits are those of JR/T 0017. */
const largeRedemptionCell = choiceCell({
  defer: ['1', '顺延', '延期', '顺延赎回', '延期赎回', '继续赎回', '1-顺延'],
  cancel: ['0', '取消', '撤销', '放弃', '取消赎回', '不顺延', '0-取消'],
});

/** Editing a file changes the keys of the rows that have none, so those would run again. */
const KEY_REMEDY = say.ownKeys();

/** Read as a key, a placeholder makes later rows repeats. Read as empty, it doubles a trade stored under it. */
const requestKeyCell: CellType<string> = {
  ...keyCell,
  read(raw, context) {
    if (NO_VALUE.test(String(raw).normalize('NFKC')))
      throw new CellProblem(say.placeholder({ remedy: KEY_REMEDY }));
    return keyCell.read(raw, context);
  },
};

const columns = {
  customer_id: customerColumn,
  distributor_id: distributorColumn,
  trade_type: required(tradeTypeCell, '交易类型', '业务类型'),
  product_id: optional(fundCell, ...FUND_ALIASES),
  from_product_id: optional(fundCell, '转出基金代码', '转出基金'),
  to_product_id: optional(fundCell, '转入基金代码', '转入基金'),
  qty: optional(amountCell, '申请份额', ...QTY_ALIASES),
  amount: optional(amountCell, '申请金额', '金额'),
  fee_discount: optional(proportionCell, '费率折扣', '折扣'),
  client_request_id: optional(requestKeyCell, '申请单号', '申请单编号', '申请编号', '请求编号', '流水号'),
  on_large_redemption: optional(
    largeRedemptionCell,
    '巨额赎回处理标志',
    '巨额赎回标志',
    '巨额赎回处理方式',
    'LargeRedemptionFlag',
  ),
  ...appliedColumns,
};

const guide: Guide<keyof typeof columns> = {
  about: about.orders(),
  conditional: {
    product_id: note.toBuyOrSell(),
    from_product_id: note.toConvert(),
    to_product_id: note.toConvert(),
    qty: note.sharesOut(),
    amount: note.amountIn(),
  },
  variants: { applied_at: note.appliedAt() },
  notes: {
    distributor_id: note.atDirect(),
    fee_discount: note.discount(),
    client_request_id: note.orderKey(),
    on_large_redemption: note.rest(),
    applied_date: note.applied(),
    applied_time: note.appliedTime(),
  },
};

export const TRADE_FILE = { columns, guide };

type Row = RowOf<typeof columns>;

/**
 * The trades of a CSV, xlsx, JSON or JSON Lines file, all checked before any is returned. A row without a key
 * gets one from the file's rows, so that submitting the same file again doubles nothing.
 */
export async function readTradeFile(
  content: SheetContent,
  catalog: Catalog,
  { dealing, distributor, ...reading }: Omit<SubmissionOptions, 'dryRun' | 'plan'>,
): Promise<{ trades: TradeRow[]; warnings: Warnings }> {
  const sheet = await readSheet(content, columns, {
    ...reading,
    meanings: givenDistributor(TRADE_MEANINGS, distributor),
    ...idFindersOf(catalog),
    unused: LABEL_COLUMNS,
  });
  const problems = new Problems(sheet.headings);
  const rows = atDistributor(sheet.rows, distributor, { catalog, problems });
  const dated = rows.find(isDated);
  if (dated && dealing !== 'order') throw fileProblem(say.datedButImmediate({ row: dated.row }));
  oneRowEach(
    rows.filter((row) => row.client_request_id !== undefined),
    (row) => `${row.customer_id} ${row.distributor_id ?? DIRECT} ${row.client_request_id}`,
    { problems, column: 'client_request_id', copies: 'refused', remedy: KEY_REMEDY },
  );
  const trades = rows.flatMap((row) => tradeOf(row, problems) ?? []);
  problems.throwIfAny();
  warnOf(rows, sheet.warnings);
  return { trades: withKeys(trades), warnings: sheet.warnings };
}

function isDated({ applied_at, applied_date, applied_time }: Row): boolean {
  return (applied_at ?? applied_date ?? applied_time) !== undefined;
}

function tradeOf(read: Row, problems: Problems): ReadRow | undefined {
  const { row, applied_at, applied_date, applied_time, on_large_redemption, ...body } = read;
  const appliedAt = appliedAtOf(read, problems);
  const { data, error } = tradeSchema.safeParse({
    ...body,
    ...(appliedAt && { applied_at: appliedAt }),
    // Distributors fill the flag in on every row, though only a redemption has the choice.
    ...(on_large_redemption && body.trade_type === 'redeem' && { on_large_redemption }),
  });
  const type = say[body.trade_type]();
  for (const issue of error?.issues ?? []) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) problems.add(row, key, say.mustBeEmpty({ type }));
    } else {
      const message = issue.code === 'custom' ? reasonOfIssue(issue) : say.neededFor({ type });
      problems.add(row, String(issue.path[0]), message);
    }
  }
  return data && { row, request: data };
}

function warnOf(rows: readonly Row[], warnings: Warnings): void {
  const warn = (wording: typeof say.undated, some: readonly Row[]): void => {
    const numbers = some.map(({ row }) => row);
    if (numbers.length > 0) warnings.ofFile(wording({ rows: listed(numbers, LISTED_ROWS) }));
  };
  warn(say.undated, rows.some(isDated) ? rows.filter((row) => !isDated(row)) : []);
  warn(
    say.conversionsLapse,
    rows.filter((row) => row.trade_type === 'convert' && row.on_large_redemption === 'defer'),
  );
}
