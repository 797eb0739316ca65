import type { CatalogEvent, NavEvent, ProductNav } from '../../../domain/catalog/events.js';
import type { Catalog } from '../../../domain/catalog/catalog.js';
import type { IsoDate } from '../../../domain/dates.js';
import type { Decision } from '../../../domain/decision.js';
import type { Message } from '../../../messages/message.js';
import type { Findings, Place } from '../findings.js';
import { faultInActions } from './action-history.js';
import { say } from './wording.js';

/** A NAV that the catalog gave to trades, a dividend or a split. */
interface Price extends ProductNav {
  readonly place: Place;
  readonly type: string;
}

/** Checks that every price in the catalog comes from its fund's NAV history, and that both are consistent. */
export class ReferenceData {
  readonly #prices = new Map<string, Price[]>();

  constructor(private readonly findings: Findings) {}

  /** `before` is the catalog that the decision met. */
  checkCatalog(decision: Decision<CatalogEvent>, before: Catalog): void {
    decision.events.forEach((event, index) => {
      const { type, data } = event;
      const place = {
        stream: decision.stream,
        revision: decision.revision + index,
        groupId: decision.groupId,
      };
      const product = 'product_id' in data && before.products.get(data.product_id);
      const fault = product && faultInActions(event, product);
      if (fault) this.#report(place, type, fault);
      if (type === 'ActionRecorded') {
        const { product_id, action, terms } = data;
        this.#expect({ product_id, nav: terms.nav, nav_date: action.ex_date, place, type });
      } else if (type === 'LatestNavsPublished') {
        for (const nav of data.navs) {
          const known = before.products.get(nav.product_id)?.latestNav?.nav_date ?? '';
          if (nav.nav_date < known)
            this.#report(place, type, say.navGoesBack({ product_id: nav.product_id, date: known }));
          this.#expect({ ...nav, place, type });
        }
      } else if (type === 'DealingDayFixed') {
        for (const { product_id, nav } of data.funds) {
          const isFixed = before.fixedDays.get(data.date)?.has(product_id);
          if (isFixed) this.#report(place, type, say.fixedTwice({ product_id, date: data.date }));
          this.#expect({ product_id, nav, nav_date: data.date, place, type });
        }
      }
    });
  }

  /** Takes one fund's whole history, once the catalog has been checked. */
  checkNavs(productId: string, decisions: readonly Decision<NavEvent>[], catalog: Catalog): void {
    const history = new Map<IsoDate, string[]>();
    for (const decision of decisions) {
      for (const { type, data } of decision.events) {
        for (const { nav_date, nav } of type === 'NavsRecorded' ? data.navs : [data]) {
          const values = history.get(nav_date) ?? [];
          const recorded = type === 'NavCorrected' ? data.previous_nav : undefined;
          const field = `${type}(${nav_date}).previous_nav`;
          if (recorded !== values.at(-1))
            this.findings.report('catalog', decision, { field, recorded, expected: values.at(-1) });
          history.set(nav_date, [...values, nav]);
        }
      }
    }
    this.#settle(productId, history);
    const newest = [...history.keys()].sort().at(-1);
    const latest = catalog.products.get(productId)?.latestNav;
    if (newest && (latest?.nav_date !== newest || latest.nav !== history.get(newest)?.at(-1))) {
      this.findings.note(say.navUnpublished({ product_id: productId, date: newest }));
    }
  }

  /** What is left is priced without any history. */
  finish(): void {
    for (const productId of [...this.#prices.keys()]) this.#settle(productId, new Map());
  }

  #expect(price: Price): void {
    const prices = this.#prices.get(price.product_id) ?? [];
    if (prices.push(price) === 1) this.#prices.set(price.product_id, prices);
  }

  /** A correction may race the catalog, so any value that the date ever had is true. */
  #settle(productId: string, history: ReadonlyMap<IsoDate, readonly string[]>): void {
    for (const { nav_date, nav, place, type } of this.#prices.get(productId) ?? []) {
      const values = history.get(nav_date) ?? [];
      if (values.includes(nav)) continue;
      this.findings.report('catalog', place, {
        field: `${type}(${productId}).nav`,
        recorded: nav,
        expected: values.at(-1),
        message: say.otherNav({ nav, date: nav_date, stored: values.at(-1) ?? say.none() }),
      });
    }
    this.#prices.delete(productId);
  }

  #report(place: Place, field: string, message: Message): void {
    this.findings.report('catalog', place, { field, message });
  }
}
