import { term } from '../../domain/wording.js';
import type { Evening, EveningStep } from '../../features/evening/schemas.js';
import { stands } from '../../features/evening/stands.js';
import type { Message } from '../../messages/message.js';
import { say } from './evening-wording.js';
import { table } from './layout.js';
import { textOf, type Block } from './output.js';
import { stoppedLines } from './stopped-accounts.js';

type Items = readonly (string | Message)[];

export function describeEvening(evening: Evening): Block[] {
  const { date, previous_date, corrections, stuck_transfers } = evening;
  const steps = Object.entries(detailsOf(evening)).map(([step, details]) => ({
    step,
    state: evening[step as EveningStep].state,
    details: details.filter(Boolean).map(textOf).join(' '),
  }));
  return [
    evening.is_done ? say.done({ date }) : say.heading({ date }),
    evening.is_trading_day === null && say.uncovered(),
    evening.is_trading_day === false && say.closed(),
    table(steps, { Step: 'step', State: 'state', Details: 'details' }),
    ...corrections.map(({ product_id }) => say.corrected({ product_id })),
    ...stuck_transfers.map(({ group_id, debited_at }) => say.inTransit({ group_id, at: debited_at })),
    ...stoppedLines(evening.stopped_accounts),
    evening.previous_is_unsigned && say.previousUnsigned({ date: previous_date }),
  ];
}

function detailsOf(evening: Evening): Record<EveningStep, Block[]> {
  const { files_in, navs, actions, run, carry, settlement, files_out, next_date } = evening;
  const goingEx = actions.items.map(({ kind, product_id, ex_date, status }) =>
    say.action({ kind: term[kind](), product_id, date: ex_date, status }),
  );
  const toCarry = carry.funds.flatMap(({ product_id, due_through }) =>
    due_through ? say.carry({ product_id, date: due_through }) : [],
  );
  const signer = stands(settlement.signed_off) && settlement.signed_off;
  return {
    files_in: [unsigned(files_in)],
    navs: [listed(say.noNav, idsOf(navs.missing)), listed(say.noIncome, idsOf(navs.missing_income))],
    actions: [listed(say.goesEx, goingEx)],
    run: detailsOfRun(run),
    carry: [listed(say.due, toCarry)],
    settlement: [
      settlement.state !== 'none' &&
        (signer ? say.settled({ date: next_date, actor: signer.actor }) : say.unsettled({ date: next_date })),
    ],
    files_out: [unsigned(files_out)],
  };
}

function detailsOfRun(run: Evening['run']): Block[] {
  const orders = Object.entries(run.orders).map(([status, count]) => `${count} ${status}`);
  const ratios = run.ratios.map(({ product_id, ratio }) => `${product_id} ${ratio}`);
  return [
    listed(say.orders, orders),
    listed(say.earlier, run.earlier_days.map(say.ordersOfDay)),
    run.unfixed_funds.length > 0 && say.fundsToFix({ count: run.unfixed_funds.length }),
    listed(say.ratios, ratios),
    run.overdue_orders > 0 && say.overdue({ count: run.overdue_orders }),
  ];
}

function unsigned({ distributors }: Evening['files_in']): Block {
  const owed = distributors
    .filter(({ signed_off }) => !stands(signed_off))
    .map(({ distributor_id, orders }) => say.distributor({ distributor_id, orders }));
  return listed(say.notSignedOff, owed);
}

function idsOf(funds: readonly { product_id: string }[]): string[] {
  return funds.map(({ product_id }) => product_id);
}

function listed(sentence: (params: { items: Items }) => Message, items: Items): Block {
  return items.length > 0 && sentence({ items });
}
