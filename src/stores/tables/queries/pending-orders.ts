import type { IsoDate } from '../../../domain/dates.js';
import { groupBy } from '../../../domain/slices.js';
import { CompressedPage } from './compressed-page.js';
import type { PendingOrderItem } from './items.js';

/** Pending orders by trade date, then by customer, then as placed. */
export class PendingOrders implements Iterable<PendingOrderItem> {
  count = 0;
  /** For each fund that an order enters or leaves, the trade date of its first. */
  readonly firstDates = new Map<string, IsoDate>();
  readonly #pages = new Map<IsoDate, CompressedPage<PendingOrderItem>[]>();

  /** In order. */
  get dates(): IsoDate[] {
    return [...this.#pages.keys()];
  }

  /** They must follow those that it has. */
  add(orders: readonly PendingOrderItem[]): void {
    for (const [date, page] of groupBy(orders, (order) => order.trade_date)) {
      const pages = this.#pages.get(date) ?? [];
      pages.push(new CompressedPage(page));
      this.#pages.set(date, pages);
    }
    for (const { from_product_id, to_product_id, trade_date } of orders) {
      for (const id of [from_product_id, to_product_id])
        if (id !== null && !this.firstDates.has(id)) this.firstDates.set(id, trade_date);
    }
    this.count += orders.length;
  }

  *[Symbol.iterator](): Generator<PendingOrderItem> {
    for (const date of this.#pages.keys()) yield* this.on(date);
  }

  *on(date: IsoDate): Generator<PendingOrderItem, undefined> {
    for (const page of this.#pages.get(date) ?? []) yield* page.items();
  }

  filter(isWanted: (order: PendingOrderItem) => boolean): PendingOrders {
    const wanted = new PendingOrders();
    for (const page of [...this.#pages.values()].flat()) wanted.add(page.items().filter(isWanted));
    return wanted;
  }

  /** Each customer once, with all of their orders through a date. */
  *byCustomer(through: IsoDate): Generator<[customerId: string, orders: PendingOrderItem[]]> {
    const days = this.dates.filter((date) => date <= through).map((date) => this.on(date));
    const heads = days.map((day) => day.next().value);
    for (;;) {
      const [customerId] = heads.flatMap((head) => head?.customer_id ?? []).sort();
      if (customerId === undefined) return;
      const orders: PendingOrderItem[] = [];
      days.forEach((day, index) => {
        for (
          let head = heads[index];
          head?.customer_id === customerId;
          head = heads[index] = day.next().value
        )
          orders.push(head);
      });
      yield [customerId, orders];
    }
  }
}
