import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { decodeJwt, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { secretOf } from '../../src/interfaces/auth/secret.js';
import { signToken } from '../../src/interfaces/auth/tokens.js';
import { startServer } from '../../src/interfaces/http/server.js';
import { readSettings, type Environment } from '../../src/process/settings.js';
import { runCliProcess } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { clientOf, type Answer } from '../support/http.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { assertRefused } from './fixture.js';

const SECRET = 's'.repeat(32);
const PARTIES = { JWT_ISSUER: 'https://idp.test', JWT_AUDIENCE: 'ledger' };
const seconds = (ahead: number) => Math.floor(Date.now() / 1000) + ahead;

function claims(changes: object = {}) {
  return {
    sub: 'amy',
    roles: ['trader'],
    iss: 'https://idp.test',
    aud: 'ledger',
    exp: seconds(600),
    ...changes,
  };
}

function signed(changes: object = {}, secret = SECRET, alg = 'HS256') {
  return new SignJWT(claims(changes)).setProtectedHeader({ alg }).sign(Buffer.from(secret));
}

async function withServer(
  settings: Environment,
  body: (me: (token: string) => Promise<Answer>) => Promise<void>,
) {
  const ledger = await openTestLedger({ settings: { ...PARTIES, ...settings } });
  const server = await startServer(ledger, { port: 0 });
  try {
    await body((token) => clientOf(server.url, token)('GET /api/me'));
  } finally {
    await server.close();
    await ledger.close();
  }
}

test('a token is refused unless its key, algorithm and claims are all right', () =>
  withServer({ JWT_SECRET: SECRET }, async (me) => {
    assert.is((await me(await signed())).body.actor_id, 'amy');
    const invalid = {
      garbage: 'not.a.token',
      unsigned: new UnsecuredJWT(claims()).encode(),
      'another secret': await signed({}, 't'.repeat(32)),
      'another algorithm': await signed({}, SECRET, 'HS512'),
      'no expiry': await signed({ exp: undefined }),
      'no subject': await signed({ sub: undefined }),
      'a subject too long to record': await signed({ sub: 'x'.repeat(201) }),
      'not yet valid': await signed({ nbf: seconds(300) }),
      'another issuer': await signed({ iss: 'other' }),
      'another audience': await signed({ aud: 'other' }),
    };
    for (const [what, token] of Object.entries(invalid))
      assertRefused(await me(token), 401, 'AUTH_INVALID_TOKEN', what);
    const expired = await me(await signed({ exp: seconds(-31) }));
    assertRefused(expired, 401, 'AUTH_TOKEN_EXPIRED');
    assert.is(expired.headers.get('www-authenticate'), 'Bearer');
    for (const roles of [undefined, 'trader', ['Trader'], ['customer']]) {
      assert.equal((await me(await signed({ roles }))).body.roles, [], String(roles));
    }
  }));

test("the issuer's clock may be some seconds from ours", () =>
  withServer({ JWT_SECRET: SECRET }, async (me) => {
    for (const times of [{ nbf: seconds(25), iat: seconds(25) }, { exp: seconds(-1) }]) {
      assert.is((await me(await signed(times))).status, 200);
    }
  }));

test('a token that was verified before still expires', () =>
  withServer({ JWT_SECRET: SECRET }, async (me) => {
    const token = await signed();
    assert.is((await me(token)).status, 200);
    const { Date: RealDate } = globalThis;
    const later = Date.now() + 631_000;
    globalThis.Date = class extends RealDate {
      static override now = () => later;
      constructor(time = later) {
        super(time);
      }
    } as DateConstructor;
    assertRefused(await me(token).finally(() => (globalThis.Date = RealDate)), 401, 'AUTH_TOKEN_EXPIRED');
  }));

test("an identity provider's keys are fetched, also after a rotation or an outage", async () => {
  const keyOf = async (kid: string, alg: string) => {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const sign = (changes = {}) =>
      new SignJWT(claims(changes)).setProtectedHeader({ alg, kid }).sign(privateKey);
    return { jwk: { ...(await exportJWK(publicKey)), kid, alg }, sign };
  };
  const [old, rotated] = [await keyOf('old', 'RS256'), await keyOf('new', 'ES256')];
  const edwards = [await keyOf('general', 'EdDSA'), await keyOf('specific', 'Ed25519')];
  let published: object | undefined;
  const provider = createServer((_request, response) =>
    response
      .writeHead(published ? 200 : 500, { connection: 'close' })
      .end(JSON.stringify({ keys: [published, ...edwards.map(({ jwk }) => jwk)] })),
  );
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  const JWT_JWKS_URL = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/keys`;
  await withServer({ JWT_JWKS_URL }, async (me) => {
    assertRefused(await me(await old.sign()), 503, 'LEDGER_UNAVAILABLE');
    published = old.jwk;
    for (const { sign } of [old, ...edwards]) assert.is((await me(await sign())).status, 200);
    for (const token of [old.sign({ iss: 'other' }), old.sign({ aud: 'other' }), rotated.sign(), signed()]) {
      assertRefused(await me(await token), 401, 'AUTH_INVALID_TOKEN');
    }
    published = rotated.jwk;
    await eventually(async () => assert.is((await me(await rotated.sign())).status, 200));
    assertRefused(await me(await old.sign({ jti: 'after the rotation' })), 401, 'AUTH_INVALID_TOKEN');
  }).finally(() => provider.close());
});

test('processes that start together agree on one private, random secret', async () => {
  const LEDGER_DATA_DIR = join(tempFolder(), 'new');
  const runs = await Promise.all(
    [1, 2, 3].map(() => runCliProcess(['token', '--role', 'ops'], { ...PARTIES, LEDGER_DATA_DIR })),
  );
  assert.equal(readdirSync(LEDGER_DATA_DIR), ['jwt-secret']);
  assert.is(statSync(join(LEDGER_DATA_DIR, 'jwt-secret')).mode & 0o777, 0o600);
  await withServer({ LEDGER_DATA_DIR }, async (me) => {
    for (const { stdout } of runs) assert.is((await me(stdout.trim())).status, 200);
  });
  await withServer({}, async (me) =>
    assertRefused(await me(runs[0]!.stdout.trim()), 401, 'AUTH_INVALID_TOKEN'),
  );
});

test('there is no secret by default with EventStoreDB, and an emptied file is not one', () => {
  const LEDGER_DATA_DIR = tempFolder();
  const EVENTSTORE_URL = 'esdb://never-contacted.invalid';
  assert.throws(() => secretOf(readSettings({ LEDGER_DATA_DIR, EVENTSTORE_URL })), /JWT_SECRET: is required/);
  writeFileSync(join(LEDGER_DATA_DIR, 'jwt-secret'), '');
  assert.throws(() => secretOf(readSettings({ LEDGER_DATA_DIR })), /damaged/);
});

test('signing gives the documented claims, and refuses a token that could do nothing', async () => {
  const settings = readSettings({ JWT_SECRET: SECRET });
  const earliest = seconds(900);
  const { exp, jti, ...rest } = decodeJwt(
    await signToken(settings, { roles: ['customer'], customerId: 'C-1', actor: 'amy', ttl: '15m' }),
  );
  assert.equal(rest, { sub: 'amy', roles: ['customer'], customer_id: 'C-1' });
  assert.ok(jti && exp! >= earliest && exp! <= seconds(900));
  for (const request of [{ roles: ['admin'] }, { roles: ['customer'] }, { roles: ['ops'], ttl: 'soon' }]) {
    await refusal(signToken(settings, { actor: 'amy', ...request }), 'VALIDATION_FAILED');
  }
});

test.run();
