import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { AGENT_TYPES } from '../../src/interfaces/auth/context.js';
import { ENDPOINTS } from '../../src/interfaces/http/route-table.js';
import { STATUS_OF } from '../../src/interfaces/http/statuses.js';
import * as surface from '../../src/index.js';
import { SETTING_NAMES } from '../../src/process/settings.js';
import { tempFolder } from '../support/ledger.js';
import { LOADER_ARGS } from '../support/node.js';
import { CUSTOMER } from '../support/seed.js';
import { apiSuite } from './fixture.js';

const test = apiSuite('the boundary');
const docOf = (name: string) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
const [mounting, calling] = Array.from(docOf('embedding').matchAll(/```js\n(.*?)```/gs), ([, code]) => code!);

/** Runs a host's program in `folder`, where the two packages resolve as if they were installed. */
function runProgram(code: string, env: object = {}, folder = tempFolder()) {
  const linked = code
    .replace("'fund-ledger'", JSON.stringify(import.meta.resolve('../../src/index.js')))
    .replace("'express'", JSON.stringify(import.meta.resolve('express')));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(join(folder, 'main.js'), linked);
  const options = { cwd: folder, env: { ...env }, encoding: 'utf8', timeout: 120_000 } as const;
  return execFileSync(process.execPath, [...LOADER_ARGS, 'main.js'], options).trim();
}

test('the exported names, the agent types and the settings are locked', async () => {
  assert.equal(Object.keys(surface), ['createLedger', 'createRouter', 'translate']);
  assert.equal(AGENT_TYPES, ['customer', 'advisor', 'analyst', 'risk']);
  const names = `LEDGER_DATA_DIR LEDGER_TOKEN LOG_LEVEL EVENTSTORE_URL EVENTSTORE_STREAM_PREFIX REDIS_URL
    MYSQL_HOST MYSQL_PORT MYSQL_TLS MYSQL_TLS_CA MYSQL_CORE_DATABASE MYSQL_AGENT_DATABASE
    MYSQL_ADMIN_USER MYSQL_ADMIN_PASSWORD MYSQL_CORE_RO_USER MYSQL_CORE_RO_PASSWORD MYSQL_CORE_RW_USER
    MYSQL_CORE_RW_PASSWORD MYSQL_REFERENCE_USER MYSQL_REFERENCE_PASSWORD MYSQL_AGENT_USER MYSQL_AGENT_PASSWORD
    JWT_SECRET JWT_JWKS_URL JWT_ISSUER JWT_AUDIENCE GUARD_RATE_LIMIT_MAX GUARD_RATE_LIMIT_WINDOW_SECONDS
    EXCHANGE_TA_CODE CONVERT_NAV_STALE_DAYS CONVERT_LOCK_TTL_SECONDS CONVERT_BATCH_MAX_LOTS CONVERT_DIFF_FEE_MODE
    CONVERT_CONFIRM_OFFSET_DAYS CONVERT_COMPENSATE_SLA_HOURS CONVERT_ALLOW_IMMEDIATE
    RISK_LARGE_AMOUNT RISK_DAILY_TOTAL RISK_FREQ_COUNT RISK_PROBE_COUNT RISK_PROBE_WINDOW_MINUTES
    RISK_PROBE_AMOUNT RISK_SMALL_COUNT RISK_SMALL_AMOUNT RISK_CONCENTRATION_RATIO RISK_CONCENTRATION_FLOOR
    RISK_AML_DEFAULT_THRESHOLD WEBHOOK_URL WEBHOOK_SECRET WEBHOOK_SINCE WEBHOOK_WITHOUT`;
  assert.equal(SETTING_NAMES.toSorted(), names.split(/\s+/).sort());
});

test('importing the package reads no .env, adds no handler, writes nothing and loads no Express', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, '.env'), 'LEDGER_DATA_DIR=from-the-file');
  const program = `
    import { createRequire } from 'node:module';
    const state = () => JSON.stringify([process.eventNames().map((name) => process.listenerCount(name)), process.env]);
    const before = state();
    await import('fund-ledger');
    const loaded = Object.keys(createRequire(import.meta.url).cache).filter((file) => /node_modules.express/.test(file));
    console.log(state() === before, loaded.length);`;
  assert.is(runProgram(program, {}, folder), 'true 0');
  assert.equal(readdirSync(folder).sort(), ['.env', 'main.js', 'package.json']);
});

test(
  'the examples in docs/embedding.md run',
  async ({ ledger }) => {
    assert.is(runProgram(calling!, ledger.env), '53456.95');
    const folder = tempFolder();
    const user = JSON.stringify({ sub: 'amy', roles: ['customer'], customer_id: CUSTOMER });
    writeFileSync(
      join(folder, 'login.js'),
      `export const login = (request, _, next) => { request.user = ${user}; next(); };`,
    );
    const useIt = `
      const server = app.listen(0, '127.0.0.1', async () => {
        const answer = await fetch('http://127.0.0.1:' + server.address().port + '/ledger/api/customers/${CUSTOMER}/holdings');
        console.log((await answer.json()).items[0].qty);
        server.close(() => ledger.close());
      });`;
    assert.is(runProgram(mounting + useIt, ledger.env, folder), '53456.95');
  },
  { now: Date.now },
);

test('docs/api.md has every route with its roles, and every error under its status', async () => {
  const rows = docOf('api')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const cellAfter = (first: string) => rows.findLast((row) => row[1] === first)?.[2] ?? '';
  for (const { method, path, roles, evenWithoutRole } of ENDPOINTS) {
    const listed = cellAfter(`\`${method.toUpperCase()} ${path}\``).replace(
      'staff',
      'trader, auditor, risk_officer, ops',
    );
    assert.equal(listed.split(', ').sort(), evenWithoutRole ? ['any token'] : [roles].flat().sort(), path);
  }
  for (const [code, status] of Object.entries(STATUS_OF))
    assert.match(cellAfter(String(status)), `\`${code}\``);
});

test.run();
