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

/** Tests read pages and never look at them, so few pixels are drawn. */
const THRIFTY = [
  '--force-device-scale-factor=0.2',
  '--disable-lcd-text',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--js-flags=--max-lazy,--no-opt,--single-threaded',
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

let browser: Promise<Browser> | undefined;
let handles: (ChildProcess | Socket)[] = [];
/** By their options. */
const idlePages = new Map<string, Page[]>();
const lentPages = new Map<Page, BrowserContextOptions>();

/** Playwright does not give the browser's process, so it is noted as it starts. */
async function launchToKeep() {
  const note = ({ process: child }: any) =>
    child.once('spawn', () => {
      if (child.spawnfile === executablePath) handles = [child, ...child.stdio.filter(Boolean)];
    });
  subscribe('child_process', note);
  return launch(THRIFTY).finally(() => unsubscribe('child_process', note));
}

/** A blank page with empty storage, which it shares with no other. */
export async function borrowPage(options: BrowserContextOptions) {
  for (const handle of handles) handle.ref();
  const page = idleWith(options).pop() ?? (await (await (browser ??= launchToKeep())).newPage(options));
  lentPages.set(page, options);
  return page;
}

export async function giveBack(page: Page) {
  const options = lentPages.get(page)!;
  for (const event of ['pageerror', 'dialog', 'console', 'request']) page.removeAllListeners(event);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.evaluate('localStorage.clear(), sessionStorage.clear()');
  await page.goto('about:blank');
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

function idleWith(options: BrowserContextOptions) {
  const key = JSON.stringify(options);
  return idlePages.get(key) ?? idlePages.set(key, []).get(key)!;
}
