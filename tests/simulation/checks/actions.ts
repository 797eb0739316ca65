import { dateOf } from '../model/calendar.js';
import { entitled, givenOn, holdingsOf } from '../model/entitlement.js';
import type { Story } from './decisions.js';
import { Violation } from './violation.js';

/**
 * In the end, each holding has had each finished action, on the shares that it was entitled with by all that the log
 * now holds. `Story` sees that none has one twice.
 */
export function checkActions(story: Story) {
  for (const { fund, day, isFinished } of story.market.latest.actions)
    for (const [customer, { latest }] of story.accounts)
      for (const holding of holdingsOf(fund)) {
        const [had, due] = [givenOn(latest, holding, day)?.entitled, entitled(latest, holding, day)];
        if ((had === undefined && !isFinished) || (had ?? 0n) === due) continue;
        const problem = `${customer} did not get what went ex on ${dateOf(day)} on the entitled shares`;
        throw new Violation('each action once', problem, { holding, had, due });
      }
}
