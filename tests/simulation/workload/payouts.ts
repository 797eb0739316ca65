import { spell } from '../model/arithmetic.js';
import { dateOf, tradingDayFrom } from '../model/calendar.js';
import type { Declaration } from '../model/market.js';
import { FIRST_DAY, MONEY_FUND, PRICED_FUNDS } from '../model/terms.js';
import type { World } from '../world/world.js';
import { isDefinite, type Call, type History } from './history.js';
import type { ReferenceData } from './reference-data.js';

const PER_SHARE = ['0.0500', '0.1234', '0.3333', '0.0001'];
const RATIOS = ['2.000000000', '0.500000000', '1.123456789', '0.333333333'];

export type Payouts = ReturnType<typeof createPayouts>;

/** The operator's dividends, splits, income rows and carries. */
export function createPayouts(
  { random, scheduler }: World,
  { attempt, insist }: History,
  reference: ReferenceData,
) {
  const pause = () => scheduler.sleep(random.between(0, 80));
  const declared: Declaration[] = [];
  /** One fund has most of a run's actions, so that they follow each other. */
  const busyFund = random.pick(['BOND-A', 'BOND-A', 'MIXED', 'STOCK'] as const);
  const chanceOfLoss = random.pick([0, 0.2, 0.7]);
  const rates: Record<number, string> = {};
  let publishedThrough = FIRST_DAY - 1;

  /** Far above a real fund's, so that a day's income, and the income on that, come to whole cents. */
  const newRate = () => spell(BigInt(random.between(0, 900_000) * (random.chance(chanceOfLoss) ? -1 : 1)), 4);

  function declare({ fund, day }: Declaration, chanceOfDividend = 0.6) {
    const action = {
      fund,
      day,
      ...(random.chance(chanceOfDividend)
        ? { perShare: random.pick(PER_SHARE) }
        : { ratio: random.pick(RATIOS) }),
    } as Declaration;
    const force = random.chance(0.3);
    const { perShare, ratio } = action;
    const content = [
      { product_id: fund, ex_date: dateOf(day), ...(ratio ? { ratio } : { per_share: perShare }) },
    ];
    declared.push(action);
    return attempt({ type: 'declaration', action, force }, (ledger, caller) =>
      ledger.importFile({ kind: ratio ? 'splits' : 'dividends', content, ...(!ratio && { force }) }, caller),
    );
  }

  function withdraw({ fund, day }: Declaration) {
    return attempt({ type: 'withdrawal', fund, day }, (ledger, caller) =>
      ledger.withdrawAction({ product_id: fund, ex_date: dateOf(day) }, caller),
    );
  }

  /** Mostly for the day itself, but also for the next, or for one that is past. */
  function declareNew(today: number) {
    const day = random.pick([today, today, today, today, tradingDayFrom(reference, today + 1), today - 1]);
    return declare({ fund: random.chance(0.8) ? busyFund : random.pick(PRICED_FUNDS), day });
  }

  /** It is forced, because it may come just before the cut-off. */
  function importIncome(given: Record<number, string>) {
    const content = Object.entries(given).map(([day, rate]) => ({
      product_id: MONEY_FUND,
      date: dateOf(Number(day)),
      income_per_10000: rate,
    }));
    const call: Call = (ledger, caller) =>
      ledger.importFile({ kind: 'income', content, correct: true, force: true }, caller);
    return attempt({ type: 'income import', rates: given }, call);
  }

  function carry(type: 'carry run' | 'dry carry', day: number) {
    return attempt({ type, day }, (ledger, caller) =>
      ledger.carry({ date: dateOf(day), product_id: MONEY_FUND, dry_run: type === 'dry carry' }, caller),
    );
  }

  return {
    busyFund,
    declareNew,
    declareLate: (day: number) => declare({ fund: busyFund, day }, 0.2),
    /** While clients trade and runs start, a declaration may come late, change or be withdrawn. */
    async secondThoughts(day: number) {
      await pause();
      const last = declared.at(-1);
      if (random.chance(0.08)) await declareNew(day);
      else if (last && random.chance(0.25)) await random.pick([declare, withdraw])(last);
    },
    /** The rows that are missing through that day. A weekend has one, dated its Sunday. */
    async publishIncome(through: number) {
      const given: Record<number, string> = {};
      // Day 0 was a Thursday.
      for (let day = publishedThrough + 1; day <= through; day++)
        if (day % 7 !== 2) given[day] = rates[day] ??= newRate();
      if (publishedThrough >= through) return;
      await insist(async () => {
        const { outcome } = await importIncome(given);
        if (outcome === 'ok') publishedThrough = Math.max(publishedThrough, through);
        return isDefinite(outcome);
      });
    },
    async correctIncome() {
      await pause();
      if (publishedThrough >= FIRST_DAY) await importIncome({ [publishedThrough]: newRate() });
    },
    /** Through the last row, or the day before it. Two runs may overlap, or a dry one come first. */
    async carry() {
      const day = publishedThrough - random.pick([0, 0, 0, 1]);
      if (day < FIRST_DAY) return;
      if (random.chance(0.2)) await carry('dry carry', day);
      await Promise.all(
        Array.from({ length: random.pick([1, 1, 2]) }, () => pause().then(() => carry('carry run', day))),
      );
    },
  };
}
