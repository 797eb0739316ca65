import { termsEvents } from '../../../domain/catalog/changes.js';
import { fundAt } from '../../../domain/catalog/fund.js';
import { fundType } from '../../../domain/catalog/schedule-wording.js';
import { subscriptionRateWarning } from '../../../domain/catalog/schedules.js';
import { DEFAULT_TERMS } from '../../../domain/catalog/terms.js';
import { liveMoment } from '../../../domain/catalog/versions.js';
import { groupBy } from '../../../domain/slices.js';
import type { Message } from '../../../messages/message.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { dividendMethodCell, effectiveFromColumn, FUND_ALIASES } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { checkIncomeTerms } from '../income-terms.js';
import { defineKind, type Checking } from '../kind.js';
import { PRODUCT_MEANINGS } from '../meanings.js';
import { oneRowEach, type Numbered } from '../rows.js';
import { codeIn, sixDigitCode } from '../sheet/fund-codes.js';
import {
  amountOrZeroCell,
  choiceCell,
  dateCell,
  daysCell,
  idCell,
  limitCell,
  monthsCell,
  nameCell,
  NO_VALUE,
  optional,
  proportionCell,
  rateCell,
  required,
  yesNoCell,
  type CellType,
} from '../sheet/index.js';
import { say } from '../wording.js';

const productType = choiceCell({
  stock: ['equity', '股票型', '股票', '股票型基金'],
  mixed: ['hybrid', 'balanced', '混合型', '混合', '混合型基金'],
  bond: ['债券型', '债券', '债券型基金'],
  index: ['指数型', '指数', '指数型基金'],
  money: ['money market', '货币型', '货币', '货币型基金', '货币市场基金'],
});

const riskLevel = choiceCell({
  R1: ['低风险', '低'],
  R2: ['中低风险', '中低', '较低风险'],
  R3: ['中风险', '中', '中等风险'],
  R4: ['中高风险', '中高', '较高风险'],
  R5: ['高风险', '高'],
});

const minHoldAction = choiceCell({ force_transfer: ['强制全转', '强制转出'], force_redeem: ['强制赎回'] });
const diffFeeMode = choiceCell({ amount_diff: ['金额差'], rate_diff: ['费率差'], fee_diff: ['费用差'] });
const shareRounding = choiceCell({ half_up: ['四舍五入'], down: ['truncate', '截位', '舍去', '去尾'] });

/** Read as an id, an export's `nan` would make one family of every fund that has none. */
const familyCell: CellType<string> = {
  ...idCell,
  read: (raw, context) => (NO_VALUE.test(String(raw)) ? undefined : idCell.read(raw, context)),
};

const shareClassCell: CellType<string> = {
  ...idCell,
  read: (raw, context) =>
    familyCell.read(String(raw).replace(/(?<=.) ?类(份额)?$/, ''), context)?.toUpperCase(),
};

const MAX_LOCK_YEARS = 50;
const settlementDays = daysCell(30);

const DEFAULT_NOTES = Object.fromEntries(
  Object.entries(DEFAULT_TERMS).flatMap(([name, value]): [string, Message][] => {
    if (typeof value === 'boolean') return [[name, value ? note.yesByDefault() : note.noByDefault()]];
    return value === null ? [] : [[name, note.byDefault({ value })]];
  }),
);

interface Identity extends Numbered {
  readonly product_id: string;
  readonly name: string;
  readonly fund_company: string;
}

export const products = defineKind({
  columns: {
    product_id: required(idCell, ...FUND_ALIASES),
    name: required(nameCell, '基金名称', '基金简称', '产品名称', '名称', 'product_name', 'fund_name'),
    product_type: required(productType, '基金类型', '产品类型', '类型'),
    risk_level: required(riskLevel, '风险等级', '风险级别'),
    fund_company: required(nameCell, '基金公司', '基金管理人', '管理人'),
    ta_code: required(nameCell, 'TA代码', '登记机构', '登记机构代码', '注册登记机构'),
    subscribe_fee_rate: required(rateCell, '申购费率'),
    can_subscribe: optional(yesNoCell, '可申购', '是否可申购', '申购状态'),
    can_redeem: optional(yesNoCell, '可赎回', '是否可赎回', '赎回状态'),
    min_hold_qty: optional(amountOrZeroCell, '最低持有份额', '最低保留份额'),
    min_hold_action: optional(minHoldAction, '最低持有处置', '余额不足处理'),
    min_redeem_qty: optional(amountOrZeroCell, '最低赎回份额', '最低转出份额'),
    confirm_days: optional(daysCell(30), '确认天数'),
    diff_fee_mode: optional(diffFeeMode, '补差费方式', '补差费口径'),
    share_rounding: optional(shareRounding, '份额舍入', '份额舍入方式'),
    family_id: optional(familyCell, '主基金代码', '基金主代码', '主代码'),
    share_class: optional(shareClassCell, '份额类别', '份额分类'),
    min_purchase_amount: optional(limitCell, '最低申购金额', '申购起点', '购买起点', '起购金额'),
    daily_purchase_limit: optional(
      limitCell,
      '单日申购限额',
      '单日累计申购限额',
      '日累计申购限额',
      '日累计限定金额',
    ),
    lock_months: optional(
      monthsCell(MAX_LOCK_YEARS * 12),
      '锁定月数',
      '最短持有月数',
      '锁定期(月)',
      '最短持有期(月)',
    ),
    lock_days: optional(daysCell(MAX_LOCK_YEARS * 366), '锁定天数', '最短持有天数'),
    nav_stale_days: optional(daysCell(3650), '净值有效天数', '净值过期天数'),
    large_redemption_threshold: optional(proportionCell, '巨额赎回比例', '巨额赎回阈值', '巨额赎回认定比例'),
    dividend_method: optional(dividendMethodCell, '默认分红方式', '分红方式'),
    income_from: optional(dateCell, '收益起始日', '收益起始日期', '收益起算日'),
    income_compounds: optional(yesNoCell, '收益复利', '是否复利'),
    settle_purchase_days: optional(settlementDays, '申购交收天数', '申购资金交收天数'),
    settle_redeem_days: optional(settlementDays, '赎回交收天数', '赎回资金交收天数'),
    settle_convert_days: optional(settlementDays, '转换交收天数', '转换资金交收天数'),
    effective_from: effectiveFromColumn,
  },
  guide: {
    about: about.products(),
    notes: {
      ...DEFAULT_NOTES,
      risk_level: note.fundRisk(),
      fund_company: note.convertsWithin(),
      ta_code: note.convertsWithin(),
      confirm_days: note.byPolicy(),
      diff_fee_mode: note.byPolicy(),
      nav_stale_days: note.byPolicy(),
      family_id: note.family(),
      lock_months: note.oneLock(),
      lock_days: note.oneLock(),
      income_from: note.incomeFrom(),
      effective_from: note.effectiveFrom(),
    },
  },
  meanings: PRODUCT_MEANINGS,
  check(read, checking) {
    const { problems, warnings } = checking;
    const idOf = idReader(checking);
    const identified = read.map((row) => ({ ...row, product_id: idOf(row) }));
    const rows = oneRowEach(identified, (row) => `${row.product_id} ${row.effective_from}`, {
      problems,
      column: 'product_id',
      copies: 'dropped',
    });
    for (const { row, product_type, subscribe_fee_rate, lock_months, lock_days, income_from } of rows) {
      if (lock_months && lock_days) problems.add(row, 'lock_days', say.twoLocks());
      if (income_from !== undefined && product_type !== 'money')
        problems.add(row, 'income_from', say.notMoneyFund({ type: fundType[product_type]() }));
      const warning = subscriptionRateWarning(product_type, subscribe_fee_rate);
      if (warning) warnings.ofRow(row, 'subscribe_fee_rate', warning);
    }
    const changes = Array.from(
      groupBy(rows, (row) => row.product_id),
      ([productId, own]): CatalogChange => {
        const dated = own.map(({ row, product_id, effective_from = null, ...change }) => ({
          change,
          effectiveFrom: effective_from,
        }));
        return {
          rows: own,
          eventsFor(catalog, now) {
            const events = termsEvents(catalog, productId, dated, now);
            const starts = own.flatMap(({ income_from }) => income_from ?? []);
            checkIncomeTerms(catalog.products.get(productId), events, starts, checking.options.force);
            return events;
          },
          count: ({ length }) => length,
        };
      },
    );
    return { ...catalogPlan(changes, checking), rows: identified };
  },
});

/**
 * A fund code has six digits, though a spreadsheet drops the zeros in front and a vendor adds `.OF`.
 * A code that only ends another fund's id may be a new fund, and must not overwrite that one's terms.
 */
function idReader({ catalog, problems, warnings, services }: Checking): (row: Identity) => string {
  const byCode = groupBy(catalog.products.values(), ({ id }) => codeIn(id));
  return ({ row, product_id, name, fund_company }) => {
    const code = sixDigitCode(product_id);
    if (code === undefined || catalog.products.has(product_id)) return product_id;
    const namesakes = catalog.products.has(code) ? [] : (byCode.get(code) ?? []);
    const same = namesakes.find((product) => {
      const { terms } = fundAt(product, liveMoment(services.core.now()), undefined);
      return terms.name === name && terms.fund_company === fund_company;
    });
    if (namesakes[0] && !same) {
      problems.add(row, 'product_id', say.perhapsFund({ product_id: namesakes[0].id }));
    }
    const id = same?.id ?? code;
    if (id !== product_id)
      warnings.ofRow(row, 'product_id', say.codeReadAs({ code: product_id, product_id: id }));
    return id;
  };
}
