import type { Message } from '../../../messages/message.js';
import { cut2, decimal, sharesText, sum } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import {
  added,
  at,
  CUT,
  detail,
  formula,
  listed,
  NO_SHEET,
  outcome,
  roundingOfShares,
  section,
  step,
  term,
  type Line,
  type Section,
  type WorkedSheet,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import type { Rate, Shares } from '../../units.js';
import { reservedBy } from '../trade/requests.js';
import type { Split, SplitEvent } from './events.js';
import { splitIn } from './result.js';
import { say } from './sheet-wording.js';

type Claim = readonly [label: Message, before: Shares, after: Shares];

const scaled = (qty: Shares, ratio: Rate): Shares => sharesText(cut2(decimal(qty).times(ratio)));

export function splitSheet(events: readonly AnyEvent[]): WorkedSheet {
  const split = splitIn(events);
  if (!split) return NO_SHEET;
  const { product_id, distributor_id, ex_date: date, ratio, entitled_qty, new_qty } = split;
  const rounding = roundingOfShares(split.share_rounding);
  const whole = [
    term(common.entitled({ date }), entitled_qty),
    term(say.ratio(), ratio),
    outcome(step(say.after(), formula`${entitled_qty} × ${ratio}`, new_qty, rounding)),
  ];
  return {
    heading: [say.heading({ product_id, at: at(distributor_id), date })],
    sections: [
      section(say.title(), whole, product_id),
      ...lotSections(split),
      ...claimSections(split, events),
    ],
  };
}

function lotSections({ lots, ratio, entitled_qty, new_qty }: Split): Section[] {
  if (lots.length === 0) return [];
  const items = lots.map(({ lot: { lot_id, remain_qty }, qty }) => {
    const before = sharesText(decimal(remain_qty).minus(qty));
    return { lot_id, before, cut: scaled(before, ratio), after: remain_qty };
  });
  const before = sharesText(sum(items.map((lot) => lot.before)));
  const cut = sharesText(sum(items.map((lot) => lot.cut)));
  const over = sharesText(decimal(new_qty).minus(entitled_qty).plus(before).minus(cut));
  // The lots differ from the entitled shares where the holding dealt before a split that was declared late.
  const target = before === entitled_qty ? new_qty : formula`${before} + ${new_qty} − ${entitled_qty}`;
  const ending = ({ lot_id, cut: own, after }: (typeof items)[number]): Line =>
    decimal(own).plus(over).eq(after)
      ? step(say.lotAfter({ lot_id }), added([own, over]), after)
      : term(say.lotAfter({ lot_id }), after);
  return listed({
    title: say.lots(),
    items,
    linesOf: (lot) => [
      term(common.lotBefore({ lot_id: lot.lot_id }), lot.before),
      detail(step(say.scaled(), formula`${lot.before} × ${ratio}`, lot.cut, CUT)),
    ],
    totals: [
      { label: say.lotsBefore(), of: (lot) => lot.before },
      { label: say.lotsAfter(), of: (lot) => lot.cut },
    ],
    after: () => [
      step(say.leftOver(), `${target} − ${cut}`, over),
      ...items.filter((lot) => lot.cut !== lot.after).map(ending),
    ],
  });
}

function claimSections({ freezes, ratio }: Split, events: readonly AnyEvent[]): Section[] {
  const claims = [
    ...freezes.map(({ previous_qty, qty }, index): Claim => [
      common.frozenBefore({ number: index + 1 }),
      previous_qty,
      qty,
    ]),
    ...(events as SplitEvent[]).flatMap(({ type, data }): Claim[] => {
      const qty = type === 'OrderScaled' && reservedBy(data.order.request)?.qty;
      return qty ? [[say.ordered({ group_id: data.group_id }), data.previous_qty, qty]] : [];
    }),
  ];
  if (claims.length === 0) return [];
  return listed({
    title: say.claims(),
    items: claims,
    linesOf: ([label, before, after]) => [
      term(label, before),
      detail(
        scaled(before, ratio) === after
          ? step(say.scaled(), formula`${before} × ${ratio}`, after, CUT)
          : term(say.staysOnAll(), after),
      ),
    ],
  });
}
