import type { CatalogView } from '../catalog/catalog.js';
import type { RuleHit } from '../kinds/alert/events.js';
import type { Activity, Legs } from '../kinds/trade/events.js';
import type { GroupId } from '../units.js';
import type { Account } from './account.js';

/** A priced trade, as the risk rules see it. */
export interface TradeToScreen extends Legs {
  readonly activity: Activity;
  /** An order's time is when it was applied for. */
  readonly time: number;
}

/** `account` is the state before the trade. */
export type RiskRules = (
  account: Account,
  catalog: CatalogView,
  trade: TradeToScreen,
  rulesVersion: number,
) => RuleHit[];

/** All that a decision depends on besides the account and the command. Its envelope records each of these. */
export interface Context {
  readonly catalog: CatalogView;
  readonly now: number;
  readonly groupId: GroupId;
  readonly actor: string;
  /** That the decision's first event will have. */
  readonly revision: number;
  readonly rulesVersion: number;
  readonly riskRules: RiskRules;
}
