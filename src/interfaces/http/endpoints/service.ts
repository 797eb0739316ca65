import { z } from 'zod';
import { AGENT_TYPES, ROLES } from '../../auth/context.js';
import { endpoint } from '../endpoint.js';
import { METRICS_CONTENT_TYPE } from '../metrics.js';
import { Reply } from '../reply.js';
import { text, textOrNull } from '../schemas/common.js';

const okSchema = z.object({ status: z.literal('ok') });
const OK = { status: 'ok' } as const;

export const SERVICE = [
  endpoint({
    method: 'get',
    path: '/api/me',
    summary: 'Who the ledger takes the caller for',
    roles: ROLES,
    evenWithoutRole: true,
    response: z.object({
      actor_id: text,
      roles: z.array(z.enum(ROLES)),
      customer_id: textOrNull,
      token_type: text,
      permissions: z.array(text),
      tenant_id: text,
      jti: textOrNull,
      trace_id: textOrNull,
      agent_type: z.enum(AGENT_TYPES).nullable(),
    }),
    handle: ({ auth }) => auth,
  }),
  endpoint({
    method: 'get',
    path: '/healthz',
    summary: 'The process is alive',
    roles: 'anyone',
    response: okSchema,
    handle: () => OK,
  }),
  endpoint({
    method: 'get',
    path: '/readyz',
    summary: 'The log can be traded on, whatever the other stores do',
    roles: 'anyone',
    response: okSchema,
    handle: ({ ledger }) => ledger.ready().then(() => OK),
  }),
  endpoint({
    method: 'get',
    path: '/metrics',
    summary: 'Metrics for Prometheus',
    roles: 'anyone',
    response: text,
    contentType: 'text/plain',
    handle: async ({ metrics }) =>
      new Reply(200, await metrics.scrape(), { 'Content-Type': METRICS_CONTENT_TYPE }),
  }),
];
