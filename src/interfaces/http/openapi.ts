import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponsesObject,
} from 'zod-openapi';
import { groupResultSchema } from '../../domain/kinds/trade/result.js';
import { processingSchema } from '../../ledger/trading.js';
import { description, name as title, version } from '../../process/package-info.js';
import { formatSchema } from './csv.js';
import type { Endpoint } from './endpoint.js';
import { errorSchema, text } from './schemas/common.js';
import { STATUS_OF } from './statuses.js';

const JSON_TYPE = 'application/json';

export function documentOf(families: Readonly<Record<string, readonly Endpoint[]>>): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const [family, endpoints] of Object.entries(families)) {
    for (const endpoint of endpoints) {
      (paths[endpoint.path] ??= {})[endpoint.method] = { tags: [family], ...operationOf(endpoint) };
    }
  }
  return createDocument({
    openapi: '3.1.0',
    info: { title, version, description },
    paths,
    components: {
      schemas: { GroupResult: groupResultSchema, Processing: processingSchema },
      securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
    },
  });
}

function operationOf(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { method, path, summary, roles, headers, csv, body } = endpoint;
  const params = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name as string, text] as const);
  const query = { ...(endpoint.query as z.ZodObject | undefined)?.shape, ...(csv && formatSchema.shape) };
  return {
    operationId: `${method}${path.replace('/api', '')}`.replaceAll(/\W+/g, '_').replace(/_$/, ''),
    summary,
    description: whoMayCall(endpoint),
    security: roles === 'anyone' ? [] : [{ token: [] }],
    requestParams: {
      path: z.object(Object.fromEntries(params)),
      query: z.object(query),
      ...(headers && { header: headers }),
    },
    requestBody: body && requestBodyOf(body),
    responses: responsesOf(endpoint),
  };
}

function whoMayCall({ roles, evenWithoutRole }: Endpoint): string {
  if (roles === 'anyone') return 'Needs no token.';
  return evenWithoutRole ? 'Needs a token, with any role or none.' : `Roles: ${roles.join(', ')}.`;
}

function requestBodyOf(body: NonNullable<Endpoint['body']>): ZodOpenApiOperationObject['requestBody'] {
  if (body !== 'file') return { required: true, content: { [JSON_TYPE]: { schema: body } } };
  return {
    required: true,
    content: {
      'application/octet-stream': { schema: { type: 'string', format: 'binary' } },
      [JSON_TYPE]: { schema: { type: 'array', items: { type: 'object' } } },
    },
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
