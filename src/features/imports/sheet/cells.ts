import { z } from 'zod';
import { decimal } from '../../../domain/decimal.js';
import * as fields from '../../../domain/fields.js';
import { issueText, reasonOfIssue } from '../../../domain/issues.js';
import { field } from '../../../domain/wording.js';
import type { Message } from '../../../messages/message.js';
import type { CellContext, CellType, Measure, RawCell } from './columns.js';
import { plainDate } from './dates.js';
import { plainNumber } from './numbers.js';
import { CellProblem } from './problems.js';
import { folded } from './spelling.js';
import { plainMoment, plainTime, type WrittenMoment } from './times.js';
import { cell, takes } from './wording.js';

/** How exports write "nothing". Never applied to names and ids: Nan is a name. */
export const NO_VALUE = /^(-{1,2}|—{1,2}|\/|nan|nat|n\/?a|null|none|\\N|无)$/i;

const NO_LIMIT = /^(不限|不限额|无限额|无限制|unlimited|no limit)$/i;

function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new CellProblem(result.error.issues.map(reasonOfIssue)[0] ?? field.invalid());
}

/** A cell that is first respelt, and then checked by the same field as a request would be. */
function spelt<Value>(
  described: Message,
  schema: z.ZodType<Value>,
  respell: (text: string, context: CellContext) => unknown,
): CellType<Value> {
  return {
    takes: described,
    read(raw, context) {
      const text = String(raw);
      return NO_VALUE.test(text) ? undefined : checked(schema, respell(text, context));
    },
  };
}

/** A number from a workbook or from JSON is already unambiguous. */
function numeric<Value>(type: CellType<Value>, measure?: Measure): CellType<Value> {
  return {
    takes: type.takes,
    numeric: true,
    ...(measure && { measure }),
    read: (raw, context) =>
      type.read(raw, typeof raw === 'number' ? { ...context, decimalMark: '.' } : context),
  };
}

function quantity(described: Message, schema: z.ZodType<string>): CellType<string> {
  return numeric(
    spelt(described, schema, (text, { decimalMark }) => {
      if (/[%％]$/.test(text)) throw new CellProblem(cell.percentage());
      return plainNumber(text, decimalMark);
    }),
    'quantity',
  );
}

/** Prices and rates are never in the thousands, so in a file that shows no mark, theirs is the decimal one. */
function smallNumber(text: string, { decimalMark }: CellContext): string {
  if (decimalMark === '.' && /^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new CellProblem(cell.strayComma());
  }
  return plainNumber(text, decimalMark ?? (text.includes(',') ? ',' : '.'));
}

function fraction(described: Message, schema: z.ZodType<string>): CellType<string> {
  return numeric(
    spelt(described, schema, (text, context) => {
      const value = decimal(smallNumber(text, context));
      if (context.inPercent || /[%％]$/.test(text)) return value.div(100).toFixed();
      if (value.gt(1)) throw new CellProblem(cell.aboveOne({ text }));
      if (context.titleSaysPercent && !value.isZero()) {
        throw new CellProblem(
          cell.perhapsPercent({ small: value.toFixed(), large: value.times(100).toFixed() }),
        );
      }
      return value.toFixed();
    }),
    'rate',
  );
}

function identifier(raw: RawCell): string {
  if (typeof raw === 'number' && !(Number.isInteger(raw) && raw < 1e15)) {
    throw new CellProblem(cell.idAsNumber());
  }
  return String(raw).normalize('NFKC');
}

export const amountCell = quantity(takes.amount(), fields.amountField);
export const amountOrZeroCell = quantity(takes.amountOrZero(), fields.amountOrZeroField);
export const signedQtyCell = quantity(takes.signedQty(), fields.signedQtyField);
export const rateCell = fraction(takes.rate(), fields.rateField);
export const proportionCell = fraction(takes.proportion(), fields.proportionField);
export const dateCell = spelt(takes.date(), fields.dateField, plainDate);

/** 不限 lifts a limit, as 0 does. */
export const limitCell: CellType<string> = {
  ...amountOrZeroCell,
  takes: takes.limit(),
  read: (raw, context) => amountOrZeroCell.read(NO_LIMIT.test(String(raw)) ? 0 : raw, context),
};

function moment(described: Message, respell: (text: string) => WrittenMoment): CellType<WrittenMoment> {
  return spelt(
    described,
    z.object({ date: fields.dateField.exactOptional(), time: z.string().exactOptional() }),
    respell,
  );
}

export const momentCell = moment(takes.moment(), plainMoment);
export const timeCell = moment(takes.time(), plainTime);

function price(text: string, context: CellContext): string {
  if (/[%％]$/.test(text)) throw new CellProblem(cell.percentage());
  return smallNumber(text, context);
}

export const navCell = numeric(spelt(takes.nav(), fields.navField, price));
export const incomeCell = numeric(spelt(takes.income(), fields.incomeField, price));

/** The cash for so many shares, which may be worded as 每份派现金0.05元. It is read as the cash for one. */
export function dividendCell(shares: 1 | 10): CellType<string> {
  return numeric(
    spelt(takes.dividend(), fields.perShareField, (text, context) => {
      const [wording = '', ten] =
        /^每(10|十)?份(?:基金份额)?(?:派发?现金?(?:红利)?|分红)/.exec(text.normalize('NFKC')) ?? [];
      const stated = wording ? (ten ? 10 : 1) : shares;
      if (stated !== shares) throw new CellProblem(ten ? cell.forTenShares() : cell.forOneShare());
      return decimal(price(text.slice(wording.length), context))
        .div(shares)
        .toFixed();
    }),
  );
}

/** Eastmoney writes 1:1.9 for 1.9 new shares. With any other first number, the order of the two is uncertain. */
export const splitRatioCell = numeric(
  spelt(takes.splitRatio(), fields.splitRatioField, (text, context) => {
    const ratio = text.normalize('NFKC').replace(/^1 ?: ?(?!0\d)/, '');
    if (/[:/]/.test(ratio)) throw new CellProblem(cell.ratioOrder());
    return price(ratio, context);
  }),
);

const LARGEST_ADVISORY = 1e9;
const ADVISORY_PLACES = 8;

/** A figure that only informs a check, and so counts as empty if it cannot be read. */
export const advisoryNumberCell: CellType<string> = {
  takes: takes.number(),
  advisory: true,
  read(raw, context) {
    try {
      const figure = decimal(
        price(String(raw), typeof raw === 'number' ? { ...context, decimalMark: '.' } : context),
      );
      return figure.abs().lt(LARGEST_ADVISORY)
        ? figure.toDecimalPlaces(ADVISORY_PLACES).toFixed()
        : undefined;
    } catch (error) {
      if (error instanceof CellProblem) return undefined;
      throw error;
    }
  },
};

export function daysCell(max: number): CellType<number> {
  const message = issueText(cell.days({ max }));
  return spelt(
    takes.days({ max }),
    z.int(message).min(0, message).max(max, message),
    (text, { decimalMark }) => Number(plainNumber(text.replace(/ ?(天|日|days?)$|^T\+/i, ''), decimalMark)),
  );
}

export function monthsCell(max: number): CellType<number> {
  const message = issueText(cell.months({ max }));
  return spelt(
    takes.months({ max }),
    z.int(message).min(0, message).max(max, message),
    (text, { decimalMark }) => {
      const count = Number(plainNumber(text.replace(/ ?(个?月|months?|年|years?)$/i, ''), decimalMark));
      return /(年|years?)$/i.test(text) ? count * 12 : count;
    },
  );
}

export const idCell: CellType<string> = {
  takes: takes.id({ length: 32 }),
  read: (raw) => checked(fields.idField, identifier(raw)),
};
export const keyCell: CellType<string> = {
  takes: takes.id({ length: 64 }),
  read: (raw) => checked(fields.keyField, identifier(raw)),
};
export const nameCell: CellType<string> = {
  takes: takes.text(),
  read: (raw) => checked(fields.nameField, String(raw)),
};
export const noteCell: CellType<string> = {
  takes: takes.text(),
  read: (raw) => checked(fields.noteField, String(raw)),
};

/** Text that only informs a check, and so may say anything. */
export const remarkCell: CellType<string> = {
  takes: takes.text(),
  advisory: true,
  read: (raw) => (NO_VALUE.test(String(raw)) || Number(raw) === 0 ? undefined : String(raw).slice(0, 100)),
};

export const fundCell: CellType<string> = {
  takes: takes.fund(),
  read: (raw, { fundId }) => checked(fields.idField, fundId(identifier(raw))),
};

export const distributorCell: CellType<string> = {
  takes: takes.distributor(),
  read: (raw, { distributorId }) => checked(fields.idField, distributorId(identifier(raw))),
};

/** Several names in one cell. A comma does not part them, since "Doe, John" is one name. */
export const namesCell: CellType<string[]> = {
  takes: takes.names(),
  read(raw) {
    const names = String(raw).split(/[;；|、\r\n]/);
    return [...new Set(names.filter((name) => name.trim()).map((name) => checked(fields.nameField, name)))];
  },
};

/** One of a few values, each with its other spellings. The first in Chinese is the one that is shown. */
export function choiceCell<Choice extends string>(
  spellings: Record<Choice, readonly string[]>,
): CellType<Choice> {
  const choices = Object.keys(spellings) as Choice[];
  const bySpelling = new Map(
    choices.flatMap((choice) =>
      [choice, ...spellings[choice]].map((text) => [folded(text), choice] as const),
    ),
  );
  // A minus sign is no mere punctuation: -1 is not 1. Nor is a decimal mark: 1.0 is not 10.
  const choose = (text: string): Choice | undefined =>
    text.startsWith('-') ? undefined : bySpelling.get(folded(text.replace(/^(\d+)[.,]0+$/, '$1')));
  const shown = choices.map((value) => {
    const chinese = spellings[value].find((text) => /\p{Script=Han}/u.test(text));
    return chinese ? takes.choice({ value, chinese }) : value;
  });
  const schema = z.enum(choices, issueText(field.oneOf({ choices: shown })));
  return { ...spelt(takes.choices({ choices: shown }), schema, choose), choices };
}

const yesOrNo = choiceCell({
  yes: 'y true t 1 on 是 真 可 可以 允许 开放 开放申购 开放赎回 启用 有效 生效 正常'.split(' '),
  no: 'n false f 0 off 否 假 不可 不可以 不允许 暂停 暂停申购 暂停赎回 封闭期 关闭 停用 无效 失效'.split(' '),
});

export const yesNoCell: CellType<boolean> = {
  ...yesOrNo,
  read(raw, context) {
    const answer = yesOrNo.read(raw, context);
    return answer === undefined ? undefined : answer === 'yes';
  },
};
