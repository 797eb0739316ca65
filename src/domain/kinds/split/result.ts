import { z } from 'zod';
import { cut2, decimal, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import { DIRECT } from '../../units.js';
import { dataIn, step, type WorkedSheet } from '../kind.js';
import { heldResult, heldResultSchema, type GroupEvents } from '../result-fields.js';
import type { Split, SplitEvent } from './events.js';

const text = z.string();

export const splitResultSchema = heldResultSchema.extend({
  kind: z.literal('split'),
  ex_date: text,
  ratio: text,
  entitled_qty: text,
  new_qty: text,
});

export type SplitResult = z.output<typeof splitResultSchema>;

const splitIn = (events: readonly AnyEvent[]): Split | undefined =>
  dataIn<{ type: 'SharesSplit'; data: Split }>(events, 'SharesSplit');

export function splitResult({ groupId, events }: GroupEvents): SplitResult | undefined {
  const split = splitIn(events);
  if (!split) return undefined;
  const { ex_date, ratio, entitled_qty, new_qty } = split;
  return { ...heldResult(groupId, split), kind: 'split', ex_date, ratio, entitled_qty, new_qty };
}

export function splitSheet(events: readonly AnyEvent[]): WorkedSheet {
  const split = splitIn(events);
  if (!split) return { heading: [], workings: [] };
  const { product_id, distributor_id, ex_date, ratio, entitled_qty, share_rounding } = split;
  const orders = (events as SplitEvent[]).flatMap(({ type, data }) => (type === 'OrderScaled' ? [data] : []));
  const claims = [
    ...split.freezes.map(
      ({ freeze_id, previous_qty, qty }) => `Freeze ${freeze_id}: ${previous_qty} shares become ${qty}`,
    ),
    ...orders.map(
      ({ group_id, previous_qty, order: { request } }) =>
        `Order ${group_id}: ${previous_qty} shares become ${'qty' in request ? request.qty : ''}`,
    ),
  ];
  return {
    heading: [
      `The split of ${product_id}${distributor_id === DIRECT ? '' : ` at ${distributor_id}`} on ${ex_date}, at ${ratio} new shares for one old.`,
    ],
    workings: [
      [
        'Shares',
        step(
          'new_qty',
          `${entitled_qty} × ${ratio}, ${share_rounding === 'down' ? 'cut' : 'rounded'} to 2 places`,
          split.new_qty,
        ),
        ...split.lots.map(({ lot, qty }) => {
          const before = decimal(lot.remain_qty).minus(qty);
          const cut = cut2(before.times(ratio));
          const over = cut.eq(lot.remain_qty)
            ? ''
            : `, + ${sharesText(decimal(lot.remain_qty).minus(cut))} left over`;
          return `Lot ${lot.lot_id}: ${sharesText(before)} × ${ratio}, cut to 2 places${over} = ${lot.remain_qty}`;
        }),
      ],
      claims.length > 0
        ? ['Claims are cut to 2 places, and one on all the shares stays on all', ...claims]
        : undefined,
    ],
  };
}
