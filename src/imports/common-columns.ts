import { fundCell, idCell, required } from './sheet/index.js';

export const FUND_ALIASES = [
  '基金代码',
  '产品代码',
  '产品编号',
  '基金编号',
  '证券代码',
  '代码',
  'fund_code',
  'fund_id',
  'product_code',
  'code',
  'ts_code',
  'F_INFO_WINDCODE',
  'S_INFO_WINDCODE',
];
export const QTY_ALIASES = [
  '份额',
  '持有份额',
  '基金份额',
  '持仓份额',
  '份额余额',
  '数量',
  'quantity',
  'shares',
];

export const productColumn = required(fundCell, ...FUND_ALIASES);
export const customerColumn = required(
  idCell,
  '客户编号',
  '客户号',
  '客户代码',
  '客户ID',
  '投资者编号',
  '基金账号',
);
