import { spell, sum, units } from '../model/arithmetic.js';
import { holdingsOf } from '../model/entitlement.js';
import { carry } from '../model/income.js';
import { MONEY_FUND } from '../model/terms.js';
import { inTransit } from '../model/transfers.js';
import type { Attempt, ChoreOf } from '../workload/history.js';
import type { Story } from './decisions.js';
import { accountsSeenBy, isUndisturbed } from './runs.js';
import { matches, Violation } from './violation.js';

/** A carry that nothing disturbed reaches the holdings that the model's does, and has its totals. So does a dry one. */
export function checkCarry(
  story: Story,
  attempt: Attempt,
  { day }: ChoreOf<'carry run' | 'dry carry'>,
  count: (what: string) => void,
) {
  const { id, outcome, answer, metLogFailure } = attempt;
  if (outcome !== 'ok' || metLogFailure || !isUndisturbed(story, attempt)) return;
  const accounts = accountsSeenBy(story, attempt);
  if (!accounts || inTransit(accounts).length > 0) return;
  const market = { ...story.market.at(attempt.from), carriedThrough: day };
  const events: any[] = accounts.flatMap((account) =>
    holdingsOf(MONEY_FUND).flatMap((holding) => carry(account, market, holding, day).event ?? []),
  );
  const total = (figure: string) => [figure, spell(sum(events.map((event) => units(event[figure]))))];
  const expected = {
    holdings: events.length,
    ...Object.fromEntries(['income', 'qty', 'cash_paid'].map(total)),
  };
  if (!matches([expected], answer.funds))
    throw new Violation('runs follow the rules', `${id} carries otherwise than the model`, {
      expected,
      answer,
    });
  count('carry checked against the model');
  if (answer.funds[0].passed_over_count > 0) count('holding passed over by a carry');
}
