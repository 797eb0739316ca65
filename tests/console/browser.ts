import type { BrowserContextOptions, Page } from 'playwright-core';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { demoSettings } from '../support/demo.js';
import { startTestApi, type TestApi } from '../support/http.js';
import { borrowPage, executablePath, giveAllBack } from './chromium.js';

export const STAFF = ['trader', 'auditor', 'risk_officer', 'ops'];
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

/** As long as Playwright waits for anything else. */
const PATIENCE_MS = 30_000;

interface Visit extends BrowserContextOptions {
  /** By default all the staff's. None: not signed in. */
  roles?: string[];
  customerId?: string;
  /** The console's address, if it is not the test server's. */
  base?: string;
}

export type Open = (place: string, visit?: Visit) => Promise<Page>;

/** Chromium keeps compiled scripts and styles by their address, so each server takes the last one's port if it can. */
let port = 0;

/**
 * Each test gets the demo, or else an empty ledger, behind a server of its own. It also fails if a page threw, broke its content security
 * policy, opened a dialog or asked another origin for anything.
 */
export function browserTests(name: string) {
  const tests = suite(name);

  function test(title: string, body: (open: Open, api: TestApi) => Promise<void>, { demo = true } = {}) {
    (executablePath ? tests : tests.skip)(title, async () => {
      const api = await startTestApi(demo ? { settings: await demoSettings() } : {}, port);
      port = Number(new URL(api.url).port);
      const faults: string[] = [];
      let hasPassed = false;

      const open: Open = async (
        place,
        { roles = STAFF, customerId, base = `${api.url}/`, ...options } = {},
      ) => {
        // With no graphics card, each frame of a transition is drawn by the processor.
        const page = await borrowPage({ locale: 'en-US', reducedMotion: 'reduce', ...options });
        noteFaults(page, new URL(base).origin, faults);
        await page.goto(roles.length > 0 ? `${base}#token=${await api.tokenOf(roles, customerId)}` : base);
        if (place) await go(page, place);
        return page;
      };

      try {
        await body(open, api);
        assert.equal(faults, []);
        hasPassed = true;
      } finally {
        await giveAllBack(hasPassed).finally(api.close);
      }
    });
  }
  return Object.assign(test, { run: tests.run, skip: tests.skip, after: tests.after });
}

function noteFaults(page: Page, origin: string, faults: string[]) {
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => {
    const url = new URL(request.url());
    if (url.protocol !== 'data:' && url.origin !== origin) faults.push(`outside request: ${url}`);
  });
}

/** When it returns, the page that was left is gone. */
export async function go(page: Page, place: string) {
  await page.evaluate(`new Promise((resolve) => {
    const before = location.hash;
    location.hash = ${JSON.stringify(`#/${place}`)};
    if (location.hash === before) resolve();
    addEventListener('hashchange', () => setTimeout(resolve), { once: true });
  })`);
}

/** Waits until the page, or the card with that title, shows the text. */
export async function sees(page: Page, text: string | RegExp, card?: string) {
  const has =
    typeof text === 'string'
      ? `text.replace(/\\s+/g, ' ').includes(${JSON.stringify(text)})`
      : `${text}.test(text)`;
  const scope = card === undefined ? 'body' : `section[aria-label=${JSON.stringify(card)}]`;
  const isShown = await until(
    page,
    `[...document.querySelectorAll(${JSON.stringify(scope)})].some((element) => {
      const text = element.textContent;
      return ${has} && element.checkVisibility();
    })`,
  );
  if (!isShown) assert.unreachable(`Expected ${text} in:\n${await page.locator('body').innerText()}`);
}

/** Waits until the page has all that it asked for. */
export async function settled(page: Page) {
  assert.ok(await until(page, `document.querySelector('${SETTLED}')`), 'The page is still loading');
}

/** Selects the page once it has a heading or a refusal, and nothing on it is loading. */
export const SETTLED = 'body:has(main h1, main [role=alert]):not(:has([aria-busy=true]))';

/** Whether the condition comes true in time. The page tests it at each change, which costs far less than Playwright's polling. */
async function until(page: Page, condition: string, deadline = Date.now() + PATIENCE_MS): Promise<boolean> {
  const watch = `new Promise((resolve) => {
    const end = (holds) => (changes.disconnect(), clearTimeout(timer), resolve(holds));
    const look = () => (${condition}) && end(true);
    const changes = new MutationObserver(look);
    const timer = setTimeout(end, ${deadline - Date.now()}, false);
    changes.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    look();
  })`;
  return page.evaluate<boolean>(watch).catch((error) => {
    // The page has been loaded anew, as it is after signing in.
    if (/context was destroyed/.test(error.message)) return until(page, condition, deadline);
    throw error;
  });
}

export const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator('input, select'));
export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).first().click();
export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).first().click();
