import type { Browser } from 'playwright-core';
import { SETTLED } from '../../console/acts.js';
import { launch } from '../../console/chromium.js';
import { placesIn } from '../../console/places.js';
import { SCALE } from '../load.js';
import { cli, withLibrary, withServer, type Server } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import { conversions, customerId, daysAgo, fundId, range, repeat } from '../workload.js';
import { newLargeLedger } from './history.js';

const SMALL = 100;
const LARGE = Math.round(1_000_000 * SCALE);
const VISITS = 3;

/** The page's own clock starts at the navigation. It is read once nothing has been loading for a tenth of a second. */
const TIME_TO_FIGURES = `new Promise((resolve) => {
  let since;
  (function look() {
    const now = performance.now();
    if (!document.querySelector('${SETTLED}')) since = undefined;
    else if (now - (since ??= now) > 100) return resolve(since);
    requestAnimationFrame(look);
  })();
})`;

export async function consolePages() {
  const browser = await launch();
  try {
    const [small, large] = [await timesOn(browser, SMALL), await timesOn(browser, LARGE)];
    figure('Page', `${whole(LARGE)} accounts (first visit)`, `Beside ${SMALL} accounts`);
    for (const [name, { first, median }] of large) {
      const before = small.get(name)!.median;
      figure(name, `${whole(median)} ms (${whole(first)} ms)`, ratio(median / before, `${whole(before)} ms`));
    }
  } finally {
    await browser.close();
  }
}

/** One account in ten has converted today, and one in a hundred has an order pending. */
async function timesOn(browser: Browser, accounts: number) {
  const env = await newLargeLedger(accounts);
  const next = conversions(accounts);
  const group = await withLibrary(env, async (ledger) => {
    await repeat(accounts / 10, () => ledger.trade(next()));
    await repeat(accounts / 100, () => ledger.placeOrder(next()));
    return (await ledger.trade(conversions(1)())).result.group_id;
  });
  await cli(env, 'status', '--wait');
  return withServer(env, (server) => timePages(browser, server, group));
}

async function timePages(browser: Browser, { url, token }: Server, group: string) {
  const page = await browser.newPage({ locale: 'en-US' });
  await page.goto(`${url}/#token=${token}`);
  const subjects = {
    customer: customerId(0),
    fund: fundId(0),
    group,
    day: daysAgo(0),
    from: daysAgo(30),
    to: daysAgo(0),
  };
  const times = new Map<string, { first: number; median: number }>();
  await page.addInitScript(`window.shown = ${TIME_TO_FIGURES}`);
  for (const place of [
    ...(await placesIn(page, subjects)),
    `accounts?search=${encodeURIComponent('王伟')}`,
  ]) {
    const visits: number[] = [];
    for (const _ of range(VISITS)) {
      await page.goto('about:blank');
      await page.goto(`${url}/#/${place}`);
      visits.push(await page.evaluate<number>('window.shown'));
      const refusals = await page.locator('main [role=alert]').allInnerTexts();
      if (refusals.length > 0) throw new Error(`#/${place} shows: ${refusals.join(' ')}`);
    }
    const name =
      place
        .replace(/\?search=.*/, ', by name')
        .replace(/\?.*/, '')
        .replace(/\/.+/, ', one') || 'home';
    times.set(name, { first: visits[0]!, median: visits.toSorted((a, b) => a - b)[1]! });
  }
  await page.close();
  return times;
}
