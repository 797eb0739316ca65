import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiContentObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponsesObject,
} from 'zod-openapi';
import type { Calendar } from '../../../domain/catalog/calendar.js';
import type { IsoDate } from '../../../domain/dates.js';
import { groupResultSchema } from '../../../domain/kinds/trade/result.js';
import { processingSchema } from '../../../ledger/trading.js';
import { description, name as title, version } from '../../../process/package-info.js';
import { formatSchema } from '../csv.js';
import type { Endpoint } from '../endpoint.js';
import { errorSchema, text } from '../schemas/common.js';
import { STATUS_OF } from '../statuses.js';
import { annotate, descriptionOf } from './annotate.js';
import { examplesOn, type Example } from './examples.js';

const JSON_TYPE = 'application/json';

const ON_THE_DEMO =
  'Every example runs on the demo, which `fund-ledger serve --demo` starts. Press Authorize, and paste the token ' +
  'that it printed. An example that stores something does store it.';

/** The examples are dated, so it holds for one day. */
export function documentOf(
  families: Readonly<Record<string, readonly Endpoint[]>>,
  today: IsoDate,
  calendar: Calendar,
): object {
  const examples = examplesOn(today, calendar);
  const paths: ZodOpenApiPathsObject = {};
  for (const [family, endpoints] of Object.entries(families)) {
    for (const endpoint of endpoints) {
      const operation = operationOf(endpoint, examples[routeOf(endpoint)] ?? {});
      (paths[endpoint.path] ??= {})[endpoint.method] = { tags: [family], ...operation };
    }
  }
  const made = createDocument({
    openapi: '3.1.0',
    info: { title, version, description: `${description}\n\n${ON_THE_DEMO}` },
    paths,
    components: {
      schemas: { GroupResult: groupResultSchema, Processing: processingSchema },
      securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
    },
  });
  // Routes share the objects of their schemas, and each describes its own copy.
  const document = JSON.parse(JSON.stringify(made)) as typeof made;
  for (const endpoint of Object.values(families).flat()) {
    const { path, method } = endpoint;
    const operation = document.paths?.[path]?.[method];
    for (const parameter of operation?.parameters ?? []) {
      if ('$ref' in parameter) continue;
      parameter.description ??= descriptionOf(parameter.name, path);
      parameter.example = examples[routeOf(endpoint)]?.parameters?.[parameter.name];
    }
    annotate([operation?.requestBody, operation?.responses], path);
  }
  annotate(document.components);
  return document;
}

function routeOf({ method, path }: Endpoint): string {
  return `${method.toUpperCase()} ${path}`;
}

function operationOf(endpoint: Endpoint, { bodies = {}, after }: Example): ZodOpenApiOperationObject {
  const { method, path, summary, roles, headers, csv, body } = endpoint;
  const params = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name as string, text] as const);
  const query = { ...(endpoint.query as z.ZodObject | undefined)?.shape, ...(csv && formatSchema.shape) };
  return {
    operationId: `${method}${path.replace('/api', '')}`.replaceAll(/\W+/g, '_').replace(/_$/, ''),
    summary,
    description:
      whoMayCall(endpoint) + (after ? ` On the demo, first run the examples of \`${after}\`.` : ''),
    security: roles === 'anyone' ? [] : [{ token: [] }],
    requestParams: {
      path: z.object(Object.fromEntries(params)),
      query: z.object(query),
      ...(headers && { header: headers }),
    },
    requestBody: body && requestBodyOf(body, bodies),
    responses: responsesOf(endpoint),
  };
}

function whoMayCall({ roles, evenWithoutRole }: Endpoint): string {
  if (roles === 'anyone') return 'Needs no token.';
  return evenWithoutRole ? 'Needs a token, with any role or none.' : `Roles: ${roles.join(', ')}.`;
}

/** The type that has the examples comes first, since the reference page starts with it. */
function requestBodyOf(
  body: NonNullable<Endpoint['body']>,
  bodies: NonNullable<Example['bodies']>,
): ZodOpenApiOperationObject['requestBody'] {
  const examples = Object.fromEntries(Object.entries(bodies).map(([name, value]) => [name, { value }]));
  if (body !== 'file') return { required: true, content: { [JSON_TYPE]: { schema: body, examples } } };
  const typed: ZodOpenApiContentObject = Object.values(bodies).some((value) => typeof value === 'string')
    ? { 'text/plain': { schema: { type: 'string' }, examples } }
    : { [JSON_TYPE]: { schema: { type: 'array', items: { type: 'object' } }, examples } };
  return {
    required: true,
    content: { ...typed, 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } },
  };
}

function responsesOf(endpoint: Endpoint): ZodOpenApiResponsesObject {
  const {
    method,
    roles,
    status = 200,
    response,
    unfinished = processingSchema,
    contentType = JSON_TYPE,
    csv,
  } = endpoint;
  const content = { [contentType]: { schema: response }, ...(csv && { 'text/csv': { schema: text } }) };
  const isConditional = 'If-Match' in (endpoint.headers?.shape ?? {});
  const responses: ZodOpenApiResponsesObject = { [status]: { description: 'Done.', content } };
  for (const failure of new Set(Object.values(STATUS_OF))) {
    if ((roles === 'anyone' && failure < 500) || (method === 'get' && failure <= 400)) continue;
    if (failure === 412 && !isConditional) continue;
    const codes = Object.entries(STATUS_OF).flatMap(([code, each]) => (each === failure ? [code] : []));
    const schema = failure === 202 ? z.union([unfinished, errorSchema]) : errorSchema;
    responses[`${failure}` as '400'] = {
      description: codes.join(', '),
      content: { [JSON_TYPE]: { schema } },
    };
  }
  return responses;
}
