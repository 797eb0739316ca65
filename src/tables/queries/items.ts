import type { Alert, Customer } from '../../domain/account/events.js';
import type { Dealing, TradeType } from '../../domain/account/requests.js';
import type { GroupResult } from '../../domain/account/result.js';
import type { IsoDate } from '../../domain/dates.js';
import type { ALERT_STATUSES } from './filters.js';

interface RequestItem {
  readonly group_id: string;
  readonly customer_id: string;
  readonly trade_type: TradeType;
  readonly trade_date: IsoDate;
  readonly placed_at: string;
  /** The fund sold. Null for a subscription. */
  readonly from_product_id: string | null;
  /** The fund bought. Null for a redemption. */
  readonly to_product_id: string | null;
  readonly requested_qty: string | null;
  readonly requested_amount: string | null;
}

/** The figures are those of the legs, without a forced redemption, and null until the trade completes. */
export interface GroupItem extends RequestItem {
  readonly status: GroupResult['status'];
  readonly dealing: Dealing;
  readonly out_qty: string | null;
  readonly out_amount: string | null;
  readonly in_amount: string | null;
  readonly in_qty: string | null;
}

export interface PendingOrderItem extends RequestItem {
  readonly confirm_date: IsoDate;
}

export interface FailedRiskCheckItem {
  readonly group_id: string;
  readonly customer_id: string;
  readonly at: string;
  readonly error: string;
}

export interface AlertItem extends Alert {
  readonly customer_id: string;
  readonly status: (typeof ALERT_STATUSES)[number];
  readonly handled_by: string | null;
  readonly handled_at: string | null;
  readonly note: string | null;
}

export interface AuditItem {
  readonly at: string;
  readonly actor: string;
  readonly trace_id: string;
  readonly customer_id: string | null;
  readonly group_id: string;
  readonly decision: string;
  readonly detail: Readonly<Record<string, unknown>>;
}

export interface CustomerItem extends Customer {
  readonly customer_id: string;
}

export interface Counts {
  readonly pending_orders: number;
  readonly overdue_orders: number;
  readonly failed_risk_checks: number;
}
