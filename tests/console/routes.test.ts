import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import * as assert from 'uvu/assert';
import { createRouter } from '../../src/index.js';
import { follow, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: routes');

test("under a host's prefix, the console and the API's page work, and other paths stay the host's", async (open, api) => {
  const host = express()
    .use('/inner/ledger', createRouter(api.ledger))
    .use((_request, response) => void response.status(418).end())
    .listen(0, '127.0.0.1');
  try {
    await once(host, 'listening');
    const base = `http://127.0.0.1:${(host.address() as AddressInfo).port}/inner/ledger`;
    const page = await open('', { base });
    await sees(page, 'No trades yet.');
    await follow(page, 'API');
    await page.getByText('Trading', { exact: true }).click();
    await page.getByText('/api/simulate/trade', { exact: true }).click();
    await sees(page, 'Try it out');
    await page.goto(`${base}/docs/`);
    await sees(page, 'Distributors');

    assert.match(
      (await fetch(`${base}/`)).headers.get('content-security-policy') ?? '',
      "default-src 'none'",
    );
    for (const path of [
      '/index.html',
      '/console-assets/',
      '/console-assets/none.js',
      '/console-assets/..%2findex.html',
    ]) {
      const { status, headers } = await fetch(base + path);
      assert.equal([status, headers.has('content-security-policy')], [418, false], path);
    }
  } finally {
    host.close().closeAllConnections();
  }
});

test.run();
