/**
 * What tests do most. Playwright would poll for each, with a dozen messages and several frames. Here the page itself
 * watches for the moment, which costs a fraction of that.
 */
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';

/** As long as Playwright waits for anything else. */
const PATIENCE_MS = 30_000;

/** Selects the page once it has a heading or a refusal, and nothing on it is loading. */
export const SETTLED = 'body:has(main h1, main [role=alert]):not(:has([aria-busy=true]))';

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
  const scope = card === undefined ? 'body' : `section[aria-label=${JSON.stringify(card)}]`;
  await until(page, String(text), firstShown(scope, holds('element.textContent', text)));
}

/** Waits until the page has all that it asked for. */
export const settled = (page: Page) => until(page, 'all to have loaded', firstShown(SETTLED, 'true'));

export const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator('input, select'));

const NAME = '(element.ariaLabel ?? element.textContent).trim()';
export const press = (page: Page, name: string) =>
  click(page, `the button ${name}`, firstShown('button', `${NAME} === ${JSON.stringify(name)}`));
export const follow = (page: Page, name: string | RegExp) =>
  click(page, `the link ${name}`, firstShown('a[href]', holds(NAME, name)));

/** Clicks with the real mouse, once the element is enabled and nothing covers it. If the page moves meanwhile, the click is swallowed and made again. */
async function click(page: Page, what: string, finder: string) {
  const aim = `((element) => {
    if (!element || element.matches(':disabled, [aria-disabled=true]')) return;
    element.scrollIntoViewIfNeeded();
    const [{ left, top, width, height }] = element.getClientRects();
    const [x, y] = [left + width / 2, top + height / 2];
    if (!element.contains(document.elementFromPoint(x, y))) return void element.scrollIntoView({ block: 'center' });
    const guard = (window.guard = { hasMissed: true, off: new AbortController() });
    const check = (event) => {
      if (!element.contains(event.target)) event.preventDefault(), event.stopImmediatePropagation();
      else if (event.type === 'click') (guard.hasMissed = false), guard.off.abort();
    };
    for (const type of ['mousedown', 'click']) addEventListener(type, check, { capture: true, signal: guard.off.signal });
    return [x, y];
  })(${finder})`;
  for (let tries = 0; tries < 10; tries++) {
    const [x, y] = await until(page, what, aim);
    await page.mouse.click(x, y);
    if (!(await page.evaluate('window.guard?.off.abort(), window.guard?.hasMissed').catch(unlessReloaded)))
      return;
  }
  assert.unreachable(`Could not click ${what}`);
}

const firstShown = (selector: string, condition: string) =>
  `[...document.querySelectorAll(${JSON.stringify(selector)})]
    .find((element) => ${condition} && element.checkVisibility({ visibilityProperty: true }))`;

const holds = (subject: string, text: string | RegExp) =>
  typeof text === 'string'
    ? `${subject}.replace(/\\s+/g, ' ').includes(${JSON.stringify(text)})`
    : `${text}.test(${subject})`;

/** Gives the expression's value once it has one. The page works it out again at each change. */
async function until(page: Page, what: string, expression: string): Promise<any> {
  const watch = `new Promise((resolve) => {
    const end = (value) => (changes.disconnect(), clearTimeout(timer), clearInterval(again), resolve(value));
    const look = () => ((value) => value && end(value))(${expression});
    const changes = new MutationObserver(look);
    const [timer, again] = [setTimeout(end, ${PATIENCE_MS}, false), setInterval(look, 250)];
    changes.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    look();
  })`;
  const value = await page.evaluate(watch).catch(unlessReloaded);
  if (value === false) assert.unreachable(`Expected ${what} in:\n${await page.locator('body').innerText()}`);
  return value ?? until(page, what, expression);
}

/** The page is loaded anew after signing in or out, and what was being worked out in the old one is then lost. */
function unlessReloaded(error: Error) {
  if (!/context was destroyed/.test(error.message)) throw error;
}
