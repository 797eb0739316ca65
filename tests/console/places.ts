import type { Page } from 'playwright-core';

export interface Subjects {
  readonly customer: string;
  readonly fund: string;
  readonly group: string;
  /** The evening that is still to be run. */
  readonly day: string;
  readonly from: string;
  readonly to: string;
}

/** Every page of the menu, so that a new one is not missed, and then the pages of one item. Each is asked for figures. */
export async function placesIn(page: Page, { customer, fund, group, day, from, to }: Subjects) {
  const links = page.locator('[role=navigation] a[href^="#/"]');
  await links.first().waitFor({ state: 'attached' });
  const paths = await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')!.slice(2)));
  const period = `from=${from}&to=${to}`;
  const queries: Record<string, string> = {
    trade: `customer=${customer}`,
    transfers: `customer=${customer}`,
    statement: `customer=${customer}&${period}`,
    report: period,
    evening: `date=${day}`,
    register: `product=${fund}&as_of=${to}`,
    settlement: `date=${to}`,
  };
  const lists = paths.map((path) => (queries[path] ? `${path}?${queries[path]}` : path));
  return [...lists, `accounts/${customer}`, `trades/${group}`, `funds/${fund}`];
}
