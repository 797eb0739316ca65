import type { Page } from 'playwright-core';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { demoSettings } from '../support/demo.js';
import { startTestApi, type TestApi } from '../support/http.js';
import { borrowPage, executablePath, giveAllBack, type PageOptions } from './chromium.js';

export const STAFF = ['trader', 'auditor', 'risk_officer', 'ops'];
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

interface Visit extends PageOptions {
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
        await load(page, base, place, roles.length > 0 ? await api.tokenOf(roles, customerId) : undefined);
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

/** A sign-in link leads to the home page. Any other page is loaded as in a tab that has signed in before. */
async function load(page: Page, base: string, place: string, token?: string) {
  if (!place) return page.goto(token ? `${base}#token=${token}` : base);
  const signIn = await page.addInitScript(token ? `sessionStorage['fund-ledger.token'] = '${token}'` : '');
  await page.goto(`${base}#/${place}`).finally(() => signIn.dispose());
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
