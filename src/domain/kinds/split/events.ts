import type { ResizedFreeze } from '../../account/freezes.js';
import type { Holding, Lot } from '../../account/lots.js';
import type { ShareRounding } from '../../catalog/events.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import type { GroupId, Rate, Shares } from '../../units.js';
import type { Held } from '../result-fields.js';
import type { Order } from '../trade/events.js';

export interface Split extends Held {
  readonly ex_date: IsoDate;
  readonly ratio: Rate;
  readonly share_rounding: ShareRounding;
  readonly entitled_qty: Shares;
  /** What the entitled shares became. */
  readonly new_qty: Shares;
  /** `lot` is what the split left, and `qty` the signed change. It counts from `date`, by default the ex-date. */
  readonly lots: readonly { readonly lot: Lot; readonly qty: Shares; readonly date?: IsoDate }[];
  /** What a late split did on past days to shares that are in no open lot. These add up to nothing. */
  readonly interim?: readonly { readonly date: IsoDate; readonly qty: Shares }[];
  readonly freezes: readonly (ResizedFreeze & { readonly previous_qty: Shares })[];
  readonly holding: Holding;
}

/** It follows a `SharesSplit`, and belongs to the order's group too. `order` asks for the new shares. */
export interface ScaledOrder {
  readonly group_id: GroupId;
  readonly order: Order;
  readonly previous_qty: Shares;
}

export type SplitEvent = EventsOf<{ SharesSplit: Split; OrderScaled: ScaledOrder }>;
