import {
  choiceCell,
  dateCell,
  distributorCell,
  fundCell,
  idCell,
  optional,
  required,
} from './sheet/index.js';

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
  '持有份额',
  '份额',
  '基金份额',
  '持仓份额',
  '份额余额',
  '数量',
  'quantity',
  'shares',
];

export const COST_ALIASES = ['持仓成本', '成本金额', '成本', 'cost'];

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
export const DISTRIBUTOR_ALIASES = [
  '销售商代码',
  '销售商编号',
  '销售人代码',
  '销售机构代码',
  '代销机构代码',
  'distributor_code',
];
export const DISTRIBUTOR_NAME_ALIASES = [
  '销售商名称',
  '销售人名称',
  '销售机构名称',
  '代销机构名称',
  'distributor_name',
];
export const distributorColumn = optional(distributorCell, ...DISTRIBUTOR_ALIASES);

/** Systems disagree on which of the two is 0, so digits are not read. */
export const holderTypeColumn = optional(
  choiceCell({
    individual: ['个人', '个人投资者', '个人客户', '自然人'],
    institution: ['institutional', '机构', '机构投资者', '机构客户', '法人'],
  }),
  '持有人类型',
  '客户类型',
  '个人/机构标志',
);
export const effectiveFromColumn = optional(dateCell, '生效日期', '生效日', 'effective_date');

/** Names beside the ids, which exports add for the people who read them. */
export const LABEL_COLUMNS = [
  '基金名称',
  '基金简称',
  '产品名称',
  '客户名称',
  '客户姓名',
  '姓名',
  'name',
  'product_name',
  ...DISTRIBUTOR_NAME_ALIASES,
];
export const LOT_ALIASES = ['批次编号', '批次号', '份额批次', '明细编号'];

export const NAV_DATE_ALIASES = ['净值日期', '日期', '估值日期', 'PRICE_DATE', 'date', 'FSRQ'];

/** What Eastmoney lists beside a fund's NAVs or its income. */
export const NAV_LIST_COLUMNS = [
  ...['日增长率', '申购状态', '赎回状态'],
  ...['JZZZL', 'SGZT', 'SHZT', 'SDATE', 'ACTUALSYI', 'NAVTYPE', 'FHFCZ', 'FHFCBZ', 'DTYPE'],
];

/** Systems disagree on which of the two is 0, so digits are not read. */
export const dividendMethodCell = choiceCell({
  cash: ['现金分红', '现金', '现金红利'],
  reinvest: ['红利再投资', '红利再投', '红利转投', '再投资', '分红再投资'],
});
