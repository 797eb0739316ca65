import { Ajv2020 } from 'ajv/dist/2020.js';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { loadDemo } from '../../src/features/imports/demo.js';
import { DESCRIPTIONS } from '../../src/interfaces/http/reference/descriptions.js';
import { clientOf, startTestApi, type TestApi } from '../support/http.js';

const test = suite('the API reference');

type Operation = Record<string, any>;

async function onDemo(time: string, work: (api: TestApi, document: any) => Promise<void> | void) {
  const api = await startTestApi();
  try {
    api.ledger.clock.set(time);
    await loadDemo(api.ledger);
    await work(api, (await api.nobody('GET /openapi.json')).body);
  } finally {
    await api.close();
  }
}

function operationsOf({ paths }: any) {
  return new Map<string, Operation>(
    Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ) as [string, Operation][],
  );
}

/** The requests that the reference page fills in, from nothing but the document. */
function requestsOf(route: string, { parameters = [], requestBody }: Operation) {
  const [query, headers] = [new URLSearchParams(), {} as Record<string, string>];
  let address = route;
  for (const { name, in: place, required, example } of parameters) {
    assert.ok(example !== undefined || !required, `${route} has no example of ${name}`);
    if (example === undefined) continue;
    if (place === 'path') address = address.replace(`{${name}}`, example);
    else if (place === 'query') query.set(name, example);
    else headers[name] = example;
  }
  if (query.size > 0) address += `?${query}`;
  if (!requestBody) return [{ address, headers, body: undefined }];
  const [type, { examples = {} }] = Object.entries<any>(requestBody.content)[0]!;
  assert.ok(Object.keys(examples).length > 0, `${route} has no example of its body`);
  return Object.values<any>(examples).map(({ value }) => ({
    address,
    headers: { ...headers, 'content-type': type },
    // A browser's text area keeps no carriage returns.
    body: typeof value === 'string' ? value.replaceAll('\r', '') : value,
  }));
}

async function runExamples(api: TestApi, document: any, inOrder: (routes: string[]) => string[]) {
  const call = clientOf(api.url, await api.tokenOf(['trader', 'auditor', 'risk_officer', 'ops']));
  const operations = operationsOf(document);
  const done = new Set<string>();
  const failures: string[] = [];
  async function run(route: string) {
    if (done.has(route)) return;
    done.add(route);
    const operation = operations.get(route)!;
    const first = /first run the examples of `(.+)`/.exec(operation.description)?.[1];
    if (first) await run(first);
    for (const { address, headers, body } of requestsOf(route, operation)) {
      const { status, text } = await call(address, body, headers);
      // A batch or a file is answered 200 even if all that it holds is refused.
      const isRefused = !route.startsWith('GET') && /"error_code"|"(refused|waiting)":[1-9]/.test(text);
      if (status >= 300 || !operation.responses[status] || isRefused)
        failures.push(`${address}: ${status} ${text.slice(0, 500)}`);
    }
  }
  for (const route of inOrder([...operations.keys()])) await run(route);
  assert.equal(failures, [], failures.join('\n'));
  assert.ok(done.size > 60);
}

test('every example runs on the demo, from the top of the page on a Monday morning', () =>
  onDemo('2026-03-02T10:00:00', (api, document) => runExamples(api, document, (routes) => routes)));

test('every example runs on the demo, from the bottom of the page on the last night of a holiday', () =>
  onDemo('2026-10-07T23:00:00', (api, document) => runExamples(api, document, (routes) => routes.reverse())));

test('every field and parameter is described, and every example fits its schema', async () => {
  const api = await startTestApi();
  const document = (await api.nobody('GET /openapi.json').finally(api.close)).body;
  const bare = new Set<string>();
  function visit(part: any, place: string) {
    if (typeof part !== 'object' || part === null) return;
    const { properties = {}, examples, ...rest } = part;
    for (const [name, field] of Object.entries<any>(properties)) {
      if (!field.description) bare.add(`${name} in ${place}`);
      visit(field, place);
    }
    for (const inner of Object.values(rest)) visit(inner, place);
  }
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  for (const [route, operation] of operationsOf(document)) {
    visit(operation, route);
    for (const { name, description } of operation.parameters ?? [])
      if (!description) bare.add(`${name} of ${route}`);
    const { schema, examples = {} } = operation.requestBody?.content['application/json'] ?? {};
    for (const { value } of Object.values<any>(examples))
      assert.ok(ajv.validate(schema, value), `${route}: ${ajv.errorsText()}`);
  }
  visit(document.components, 'components');
  assert.is(bare.size, 0, `Describe these in their schemas: ${[...bare].join(', ')}`);
  const text = JSON.stringify(document);
  const unused = Object.keys(DESCRIPTIONS).filter((key) => !text.includes(JSON.stringify(DESCRIPTIONS[key])));
  assert.equal(unused, []);
  const [conversion] =
    document.paths['/api/orders'].post.requestBody.content['application/json'].schema.oneOf;
  assert.match(conversion.properties.qty.description, 'number of shares');
});

test.run();
