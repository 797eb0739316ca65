import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, { type Express } from 'express';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import * as assert from 'uvu/assert';
import { createRouter } from '../../src/index.js';
import { openTestLedger } from '../support/ledger.js';
import { CUSTOMER } from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: signing in');

async function serving(app: Express, body: (url: string) => Promise<void>) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  await body(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).finally(() =>
    server.close().closeAllConnections(),
  );
}

test("a host's cookie signs a customer in, and her order is recorded as hers", async (open, { ledger }) => {
  const amy = { sub: 'amy', roles: ['customer'], customer_id: CUSTOMER };
  const host = express()
    .get('/login', (_request, response) => response.cookie('user', 'amy').redirect('/ledger/'))
    .use(
      '/ledger',
      createRouter(ledger, {
        hostContext: ({ headers }) => (headers.cookie === 'user=amy' ? amy : undefined),
      }),
    );
  await serving(host, async (url) => {
    const page = await open('', { base: `${url}/login`, roles: [] });
    await follow(page, 'Redeem');
    await field(page, 'Shares').fill('100');
    await sees(page, 'The account gets about');
    await press(page, 'Place the order');
    await sees(page, 'Order placed');
    assert.is(await page.getByRole('button', { name: 'Sign out' }).count(), 0);
    const [order] = (await ledger.trades(CUSTOMER)).items;
    assert.is((await ledger.groupEvents(order!.group_id))[0]?.metadata.actor, 'amy');

    // Her session at the host ends, and a token would not help her.
    await page.context().clearCookies();
    await go(page, 'funds');
    await sees(page, 'Sign in to the application that this ledger is part of');
    assert.is(await field(page, 'Access token').count(), 0);
    await page.request.get(`${url}/login`);
    await press(page, 'I have signed in');
    await sees(page, '华夏模拟稳健债券');
  });
});

test("an identity provider's token signs in, and the page that was asked for opens", async (open) => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = [{ ...(await exportJWK(publicKey)), kid: 'k', alg: 'ES256' }];
  const tokenUntil = (time: string) =>
    new SignJWT({ sub: 'bo', roles: ['risk_officer'], iss: 'https://idp.test', aud: 'ledger' })
      .setProtectedHeader({ alg: 'ES256', kid: 'k' })
      .setExpirationTime(time)
      .sign(privateKey);
  let isUp = false;
  const app = express().get(
    '/keys',
    (_request, response) => void response.status(isUp ? 200 : 500).json({ keys }),
  );
  await serving(app, async (url) => {
    const ledger = await openTestLedger({
      settings: { JWT_JWKS_URL: `${url}/keys`, JWT_ISSUER: 'https://idp.test', JWT_AUDIENCE: 'ledger' },
    });
    app.use('/ledger', createRouter(ledger));
    try {
      const page = await open('', { base: `${url}/ledger/`, roles: [] });
      await go(page, 'alerts?status=dismissed');
      await sees(page, /identity provider issues the token\.\s*$/);
      await field(page, 'Access token').fill(await tokenUntil('-1h'));
      await press(page, 'Sign in');
      // A provider that is down says nothing of the token, which is kept for another try.
      await sees(page, 'keys could not be fetched');
      isUp = true;
      await press(page, 'Try again');
      await sees(page, 'The token has expired');
      await field(page, 'Access token').fill(await tokenUntil('1h'));
      await press(page, 'Sign in');
      await sees(page, /bo\s*Risk officer.*No alert matches/);
      assert.is(await field(page, 'Status').inputValue(), 'dismissed');
    } finally {
      await ledger.close();
    }
  });
});

test.run();
