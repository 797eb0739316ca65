import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { buildPagesIfStale } from '../support/console-pages.js';
import { demoSettings } from '../support/demo.js';
import { startTestApi, type TestApi } from '../support/http.js';

export const STAFF = ['trader', 'auditor', 'risk_officer', 'ops'];
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

/** The headless shell draws no browser window, which in the full program costs more than the page. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const executablePath =
  process.env.TEST_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** Tests read pages and never look at them, so few pixels are drawn. No page lives long enough to gain by optimised code. */
const THRIFTY = [
  '--force-device-scale-factor=0.2',
  '--disable-lcd-text',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--js-flags=--max-lazy,--no-opt,--single-threaded',
];

export async function launch(flags: string[] = []) {
  await buildPagesIfStale();
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

interface Visit extends BrowserContextOptions {
  /** By default all the staff's. None: not signed in. */
  roles?: string[];
  customerId?: string;
  /** The console's address, if it is not the test server's. */
  base?: string;
}

export type Open = (place: string, visit?: Visit) => Promise<Page>;

/**
 * Each test gets the demo, or else an empty ledger, behind a server of its own. It also fails if a page threw, broke its content security
 * policy, opened a dialog or asked another origin for anything.
 */
export function browserTests(name: string) {
  const tests = suite(name);
  let browser: Promise<Browser> | undefined;
  tests.after(async () => (await browser)?.close());

  function test(title: string, body: (open: Open, api: TestApi) => Promise<void>, { demo = true } = {}) {
    (executablePath ? tests : tests.skip)(title, async () => {
      const running = await (browser ??= launch(THRIFTY));
      const api = await startTestApi(demo ? { settings: await demoSettings() } : {});
      const faults: string[] = [];
      try {
        await body((place, visit = {}) => openPage(running, api, faults, place, visit), api);
        assert.equal(faults, []);
      } finally {
        await Promise.all(running.contexts().map((context) => context.close()));
        await api.close();
      }
    });
  }
  return Object.assign(test, { run: tests.run, skip: tests.skip, after: tests.after });
}

async function openPage(browser: Browser, api: TestApi, faults: string[], place: string, visit: Visit) {
  const { roles = STAFF, customerId, base = `${api.url}/`, ...options } = visit;
  // With no graphics card, each frame of a transition is drawn by the processor.
  const context = await browser.newContext({ locale: 'en-US', reducedMotion: 'reduce', ...options });
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => {
    const url = new URL(request.url());
    if (url.protocol !== 'data:' && url.origin !== new URL(base).origin)
      faults.push(`outside request: ${url}`);
  });
  await page.goto(roles.length > 0 ? `${base}#token=${await api.tokenOf(roles, customerId)}` : base);
  if (place) await go(page, place);
  return page;
}

export async function go(page: Page, place: string) {
  await page.evaluate(`location.hash = ${JSON.stringify(`#/${place}`)}`);
}

/** Waits until the page, or the card with that title, shows the text. */
export async function sees(page: Page, text: string | RegExp, card?: string) {
  const scope =
    card === undefined ? page.locator('body') : page.getByRole('region', { name: card, exact: true });
  await scope
    .filter({ hasText: text })
    .first()
    .waitFor()
    .catch(async () => {
      assert.unreachable(`Expected ${text} in:\n${await page.locator('body').innerText()}`);
    });
}

/** Waits until the page has all that it asked for. */
export async function settled(page: Page) {
  await page.locator(SETTLED).waitFor();
}

/** Selects the page once it has a heading or a refusal, and nothing on it is loading. */
export const SETTLED = 'body:has(main h1, main [role=alert]):not(:has([aria-busy=true]))';

export const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator('input, select'));
export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).first().click();
export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).first().click();
