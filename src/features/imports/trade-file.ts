import { createHash } from 'node:crypto';
import { tradeSchema, type TradeRequest } from '../../domain/kinds/trade/requests.js';
import { customerColumn, FUND_ALIASES, QTY_ALIASES } from './common-columns.js';
import { oneRowEach } from './rows.js';
import {
  amountCell,
  CellProblem,
  choiceCell,
  fundCell,
  fundFinder,
  keyCell,
  NO_VALUE,
  optional,
  Problems,
  proportionCell,
  readSheet,
  required,
  type CellType,
} from './sheet/index.js';

const tradeTypeCell = choiceCell({ convert: ['转换', '基金转换'], subscribe: ['申购'], redeem: ['赎回'] });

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
  trade_type: required(tradeTypeCell, '交易类型', '业务类型'),
  product_id: optional(fundCell, ...FUND_ALIASES),
  from_product_id: optional(fundCell, '转出基金代码', '转出基金'),
  to_product_id: optional(fundCell, '转入基金代码', '转入基金'),
  qty: optional(amountCell, '申请份额', ...QTY_ALIASES),
  amount: optional(amountCell, '申请金额', '金额'),
  fee_discount: optional(proportionCell, '费率折扣', '折扣'),
  client_request_id: optional(requestKeyCell, '申请单号', '申请编号', '请求编号', '流水号'),
};

interface TradeFileOptions {
  readonly encoding?: string | undefined;
  /** The ledger's funds, by which codes that lost their zeros are recognised. */
  readonly productIds?: Iterable<string>;
}

export interface TradeFile {
  readonly trades: { readonly row: number; readonly request: TradeRequest }[];
  readonly warnings: string[];
}

/**
 * The trades of a CSV, xlsx, JSON or JSON Lines file, all checked before any is returned. A row without a key
 * gets one from the file's hash and its row number, so that submitting the same file again doubles nothing.
 */
export async function readTradeFile(bytes: Uint8Array, options: TradeFileOptions = {}): Promise<TradeFile> {
  const fundId = fundFinder(options.productIds ?? []);
  const { rows, warnings } = await readSheet(bytes, columns, { encoding: options.encoding, fundId });
  const fileHash = createHash('sha256').update(bytes).digest('hex').slice(0, 32);
  const problems = new Problems();
  oneRowEach(
    rows.filter((row) => row.client_request_id !== undefined),
    (row) => `${row.customer_id} ${row.client_request_id}`,
    { problems, column: 'client_request_id', copies: 'refused', remedy: KEY_REMEDY },
  );
  const trades = rows.flatMap(({ row, ...body }) => {
    const client_request_id = body.client_request_id ?? `file-${fileHash}-${row}`;
    const { data, error } = tradeSchema.safeParse(body);
    for (const issue of error?.issues ?? []) {
      if (issue.code === 'unrecognized_keys') {
        for (const key of issue.keys)
          problems.add(row, key, `must be empty when trade_type is ${body.trade_type}`);
      } else {
        const message =
          issue.code === 'custom' ? issue.message : `is required when trade_type is ${body.trade_type}`;
        problems.add(row, String(issue.path[0]), message);
      }
    }
    return data ? [{ row, request: { ...data, client_request_id } }] : [];
  });
  problems.throwIfAny();
  return { trades, warnings };
}
