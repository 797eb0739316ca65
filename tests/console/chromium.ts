/**
 * Starting Chromium, and compiling the console in a new page, cost more than most tests do. So a process keeps one
 * browser for all its test files, and lends its pages to one test after another.
 */
import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { buildPagesIfStale } from '../support/console-pages.js';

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

/** Tests read pages and never look at them, so few pixels are drawn. Little of a page's code runs long enough to gain by optimising. */
const THRIFTY = [
  '--force-device-scale-factor=0.2',
  '--disable-lcd-text',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--js-flags=--no-opt,--no-flush-bytecode,--single-threaded',
];

export const executablePath =
  process.env.TEST_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

export async function launch(flags: string[] = []) {
  await buildPagesIfStale();
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

/** A transparent page is laid out and takes clicks, but is not painted. Each of Pico's icons would be a document of its own. */
const UNPAINTED = `{
  const sheet = new CSSStyleSheet();
  const icons = ['loading', 'chevron', 'date', 'checkbox', 'invalid'].map((name) => '--pico-icon-' + name + ': none !important;');
  sheet.replaceSync(':root { opacity: 0; ' + icons.join('') + ' }');
  document.adoptedStyleSheets.push(sheet);
}`;

/** It costs less than going to a blank page. The console asks for nothing more, and whatever address comes next is loaded anew. */
const LAY_ASIDE = `
  window.fetch = () => new Promise(() => {});
  history.replaceState(null, '', '/laid-aside');
  localStorage.clear();
  sessionStorage.clear();`;

export interface PageOptions extends BrowserContextOptions {
  /** For a test of how the page looks. */
  isPainted?: boolean;
}

let browser: Promise<Browser> | undefined;
let handles: (ChildProcess | Socket)[] = [];
/** By their options. */
const idlePages = new Map<string, Page[]>();
const lentPages = new Map<Page, PageOptions>();

/** Playwright does not give the browser's process, so it is noted as it starts. */
async function launchToKeep() {
  const note = ({ process: child }: any) =>
    child.once('spawn', () => {
      if (child.spawnfile === executablePath) handles = [child, ...child.stdio.filter(Boolean)];
    });
  subscribe('child_process', note);
  return launch(THRIFTY).finally(() => unsubscribe('child_process', note));
}

async function newPage({ isPainted, ...options }: PageOptions) {
  const page = await (await (browser ??= launchToKeep())).newPage(options);
  if (!isPainted) await page.addInitScript(UNPAINTED);
  return page;
}

/** A page with empty storage, which it shares with no other. */
export async function borrowPage(options: PageOptions) {
  for (const handle of handles) handle.ref();
  const page = idleWith(options).pop() ?? (await newPage(options));
  lentPages.set(page, options);
  return page;
}

export async function giveBack(page: Page) {
  const options = lentPages.get(page)!;
  for (const event of ['pageerror', 'dialog', 'console', 'request']) page.removeAllListeners(event);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.evaluate(LAY_ASIDE);
  await page.context().clearCookies();
  await page.emulateMedia({ media: null, colorScheme: 'light' });
  lentPages.delete(page);
  idleWith(options).push(page);
}

/** A test that failed may have left its pages in any state, so those are closed. The browser then lets the process exit. */
export async function giveAllBack(hasPassed: boolean) {
  for (const page of lentPages.keys()) await (hasPassed ? giveBack(page) : page.close());
  lentPages.clear();
  for (const handle of handles) handle.unref();
}

function idleWith(options: PageOptions) {
  const key = JSON.stringify(options);
  return idlePages.get(key) ?? idlePages.set(key, []).get(key)!;
}
