/**
 * Given, when, then for the rules: `decide` and the two folds, with no ledger, log or I/O.
 *
 *     given(customer([BOND, '100', 400]))
 *       .when(trade(redeem('60')))
 *       .then(['RedeemRequested', ['LotsDebited', { amount: '61.80' }], 'RedeemCompleted'])
 *       .when(trade(redeem('60')))
 *       .thenRefused('INSUFFICIENT_SHARES');
 */
import * as assert from 'uvu/assert';
import { emptyCatalog } from '../../../src/domain/catalog/catalog.js';
import { calendarEvents } from '../../../src/domain/catalog/changes.js';
import { LedgerError, type ErrorCode } from '../../../src/domain/errors.js';
import type { AccountEvent } from '../../../src/domain/kinds/registry.js';
import { groupResult } from '../../../src/domain/kinds/trade/result.js';
import { assertHas } from '../../support/assert-has.js';
import { yearsClosedOn } from '../../support/calendar.js';
import { EXAMPLE_FUNDS } from '../../support/example.js';
import { fund, type Fact } from './facts.js';
import { World, type Action } from './world.js';

export type { Action };

/** A fact, or a command whose events have happened. */
export type Step = Fact | Action | readonly Step[];

/** An event's type, or its type and some of its fields. */
type ExpectedEvent = AccountEvent['type'] | readonly [AccountEvent['type'], object];

/** Every spec starts with the same years, and working them out costs more than most tests do. */
const YEARS = calendarEvents(emptyCatalog(), yearsClosedOn(['2025-01-01', '2026-01-01', '2027-01-01']));

/** Starts on Monday 2026-03-02 at 10:00, with the two example funds, a calendar, and no customer. */
export function given(...steps: Step[]) {
  const funds = EXAMPLE_FUNDS.map(([id, seed]) => fund(id, seed));
  return new Spec().given(funds, (world) => world.changeCatalog(() => YEARS), steps);
}

export class Spec extends World {
  given(...steps: Step[]): this {
    for (const step of steps) {
      if (typeof step === 'function') step(this);
      else if ('command' in step) this.execute(step);
      else this.given(...step);
    }
    return this;
  }

  /** The command's events stay, so a later `when` builds on them. */
  when(action: Action) {
    return new Outcome(this, action);
  }
}

class Outcome {
  readonly #events: readonly AccountEvent[] = [];
  readonly #refusal: LedgerError | undefined;

  constructor(
    private readonly spec: Spec,
    private readonly action: Action,
  ) {
    try {
      this.#events = spec.execute(action);
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      this.#refusal = error;
    }
  }

  get isRefused() {
    return this.#refusal !== undefined;
  }

  get events() {
    if (this.#refusal) throw this.#refusal;
    return this.#events;
  }

  /** The answer that a trade, or a command about an order, gets. */
  get result() {
    return groupResult(this.action.groupId!, this.events);
  }

  /** The data of each event of one type. */
  dataOf(type: AccountEvent['type']): any[] {
    return this.events.filter((event) => event.type === type).map(({ data }) => data);
  }

  /** Exactly these events, in this order. An empty list says that the command changes nothing. */
  then(expected: readonly ExpectedEvent[]) {
    assert.equal(
      this.events.map(({ type }) => type),
      expected.map((event) => (typeof event === 'string' ? event : event[0])),
    );
    expected.forEach((event, index) => {
      if (typeof event !== 'string') assertHas(this.events[index]!.data, event[1]);
    });
    return this.spec;
  }

  thenResult(figures: object) {
    assertHas(this.result, figures);
    return this.spec;
  }

  thenRefused(code: ErrorCode, details?: object) {
    const instead = this.#refusal?.message ?? `It gave [${this.#events.map(({ type }) => type)}].`;
    assert.is(this.#refusal?.code, code, instead);
    if (details) assertHas(this.#refusal!.details, details);
    return this.spec;
  }
}

/** For a question, such as a quote, that must be refused. Gives the refusal. */
export function refusalOf(ask: () => unknown, code: ErrorCode) {
  let refusal: unknown = 'no refusal';
  try {
    ask();
  } catch (error) {
    refusal = error;
  }
  assert.is(refusal instanceof LedgerError ? refusal.code : String(refusal), code, String(refusal));
  return refusal as LedgerError;
}
