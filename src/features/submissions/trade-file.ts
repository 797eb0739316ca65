import type { Catalog } from '../../domain/catalog/catalog.js';
import { validationFailed } from '../../domain/errors.js';
import { reasonOfIssue } from '../../domain/issues.js';
import { tradeSchema } from '../../domain/kinds/trade/requests.js';
import { DIRECT } from '../../domain/units.js';
import { render } from '../../messages/render.js';
import {
  customerColumn,
  distributorColumn,
  FUND_ALIASES,
  LABEL_COLUMNS,
  QTY_ALIASES,
} from '../imports/common-columns.js';
import { atDistributor, idFindersOf } from '../imports/known-ids.js';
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
} from '../imports/sheet/index.js';
import type { SheetContent } from '../imports/sheet/open-table.js';
import { appliedAtOf, appliedColumns } from './applied-at.js';
import { withKeys, type ReadRow, type TradeRow } from './file-keys.js';
import type { SubmissionOptions } from './schemas.js';

const LISTED_ROWS = 20;

const tradeTypeCell = choiceCell({ convert: ['转换', '基金转换'], subscribe: ['申购'], redeem: ['赎回'] });

/** The digits are those of JR/T 0017. */
const largeRedemptionCell = choiceCell({
  defer: ['1', '顺延', '延期', '顺延赎回', '延期赎回', '继续赎回', '1-顺延'],
  cancel: ['0', '取消', '撤销', '放弃', '取消赎回', '不顺延', '0-取消'],
});

/** Editing a file changes the keys of the rows that have none, so those would run again. */
const KEY_REMEDY =
  'Give each row its own key, or none. If the file was submitted before, also remove the rows that were accepted';

/** Read as a key, a placeholder makes later rows repeats. Read as empty, it doubles a trade stored under it. */
const requestKeyCell: CellType<string> = {
  read(raw, context) {
    if (NO_VALUE.test(String(raw).normalize('NFKC')))
      throw new CellProblem(`is a placeholder. ${KEY_REMEDY}`);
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

type Row = RowOf<typeof columns>;

/**
 * The trades of a CSV, xlsx, JSON or JSON Lines file, all checked before any is returned. A row without a key
 * gets one from the file's rows, so that submitting the same file again doubles nothing.
 */
export async function readTradeFile(
  content: SheetContent,
  catalog: Catalog,
  { dealing, distributor, ...reading }: SubmissionOptions,
): Promise<{ trades: TradeRow[]; warnings: string[] }> {
  const sheet = await readSheet(content, columns, {
    ...reading,
    meanings: givenDistributor(TRADE_MEANINGS, distributor),
    ...idFindersOf(catalog),
    unused: LABEL_COLUMNS,
  });
  const problems = new Problems();
  const rows = atDistributor(sheet.rows, distributor, { catalog, problems });
  const dated = rows.find(isDated);
  if (dated && dealing !== 'order') {
    const message = `says when its orders were applied for (row ${dated.row}), but an immediate trade is dated today. Submit it with --order`;
    throw validationFailed({ field: 'file', message });
  }
  oneRowEach(
    rows.filter((row) => row.client_request_id !== undefined),
    (row) => `${row.customer_id} ${row.distributor_id ?? DIRECT} ${row.client_request_id}`,
    { problems, column: 'client_request_id', copies: 'refused', remedy: KEY_REMEDY },
  );
  const trades = rows.flatMap((row) => tradeOf(row, problems) ?? []);
  problems.throwIfAny();
  return { trades: withKeys(trades), warnings: [...sheet.warnings, ...warningsOf(rows)] };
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
  for (const issue of error?.issues ?? []) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys)
        problems.add(row, key, `must be empty when trade_type is ${body.trade_type}`);
    } else {
      const message =
        issue.code === 'custom'
          ? render(reasonOfIssue(issue))
          : `is required when trade_type is ${body.trade_type}`;
      problems.add(row, String(issue.path[0]), message);
    }
  }
  return data && { row, request: data };
}

function warningsOf(rows: readonly Row[]): string[] {
  const listed = (subject: string, some: readonly Row[]): string[] => {
    const numbers = some.slice(0, LISTED_ROWS).map(({ row }) => row);
    return some.length > 0
      ? [`${subject}: ${numbers.join(', ')}${some.length > LISTED_ROWS ? ' and more' : ''}.`]
      : [];
  };
  return [
    ...listed(
      'Rows with no application date, which count as applied for now',
      rows.some(isDated) ? rows.filter((row) => !isDated(row)) : [],
    ),
    ...listed(
      'Rows of conversions that ask to be deferred, though on a day of large redemptions their rest lapses',
      rows.filter((row) => row.trade_type === 'convert' && row.on_large_redemption === 'defer'),
    ),
  ];
}
