import { customerOfGroup } from '../../../domain/ids.js';
import { reversalSchema } from '../../../domain/kinds/reversal/events.js';
import { groupResultSchema } from '../../../domain/kinds/trade/result.js';
import { pageByIndex, pageQuerySchema } from '../../../domain/paging.js';
import { sectionSchema } from '../../../domain/sheet/view.js';
import { eventViewSchema, replaySchema } from '../../../features/audit/schemas.js';
import { repairReportSchema } from '../../../features/operations/repair.js';
import { groupFilter } from '../../../stores/tables/queries/filters.js';
import { groupItemSchema } from '../../../stores/tables/queries/items.js';
import { checkMayDealAt } from '../../auth/access.js';
import { ROLES, STAFF_ROLES } from '../../auth/context.js';
import { GROUPS_CSV } from '../../responses/trade-csv.js';
import { resultFor, visibleResultSchema } from '../../responses/visible-result.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { differencesFor, eventsFor } from '../redaction.js';
import { pageSchema } from '../schemas/common.js';

const owner = ({ params }: { params: { id: string } }): string | undefined => customerOfGroup(params.id);

export const GROUPS = [
  endpoint({
    method: 'get',
    path: '/api/groups',
    summary: 'Trades and orders across accounts, newest first',
    roles: STAFF_ROLES,
    query: groupFilter,
    response: pageSchema(groupItemSchema),
    csv: { name: 'groups', ...GROUPS_CSV },
    handle: ({ ledger, query }) => ledger.groups(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/groups/{id}',
    summary: 'The current result of a trade, a dividend, a split, a carry or a transfer',
    roles: ROLES,
    owner,
    response: visibleResultSchema,
    handle: async ({ ledger, auth, params }) => resultFor(auth, await ledger.group(params.id)),
  }),
  endpoint({
    method: 'get',
    path: '/api/groups/{id}/sheet',
    summary:
      "The sections of a group's worked sheet, in which each figure stands beside the sum that gives it",
    roles: ROLES,
    owner,
    query: pageQuerySchema,
    response: pageSchema(sectionSchema),
    handle: ({ ledger, params, query, request }) => ledger.sheet(params.id, query, untilHangUp(request)),
  }),
  endpoint({
    method: 'post',
    path: '/api/groups/{id}/cancel',
    summary: 'Cancel a pending order',
    roles: ['trader', 'customer'],
    owner,
    response: groupResultSchema,
    async handle({ ledger, auth, params, caller }) {
      const { trade_type, distributor_id } = await ledger.group(params.id);
      // A transfer's distributor may be the other party's, which the refusal must not give away.
      if (trade_type) checkMayDealAt(auth, distributor_id);
      return ledger.cancel(params.id, caller);
    },
  }),
  endpoint({
    method: 'post',
    path: '/api/groups/{id}/reverse',
    summary: 'Undo a completed trade. Doing it again gives the same answer',
    roles: ['ops'],
    body: reversalSchema,
    response: groupResultSchema,
    handle: ({ ledger, params, body, caller }) => ledger.reverse(params.id, body, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/groups/{id}/events',
    summary: "A group's events",
    roles: ['auditor', 'ops'],
    query: pageQuerySchema,
    response: pageSchema(eventViewSchema),
    handle: async ({ ledger, auth, params, query }) =>
      pageByIndex(eventsFor(auth, await ledger.groupEvents(params.id)), query),
  }),
  endpoint({
    method: 'get',
    path: '/api/groups/{id}/replay',
    summary: 'Decide a group again, and compare that with its events and its rows',
    roles: ['auditor', 'ops'],
    response: replaySchema,
    async handle({ ledger, auth, params, request }) {
      const replay = await ledger.replay(params.id, untilHangUp(request));
      const differences = differencesFor(auth, replay.differences);
      return { ...replay, events: eventsFor(auth, replay.events), differences };
    },
  }),
  endpoint({
    method: 'post',
    path: '/api/groups/{id}/repair',
    summary: "Restore a group's rows from the log, and run its risk check if that had failed",
    roles: ['ops'],
    response: repairReportSchema,
    handle: ({ ledger, params, caller }) => ledger.repair(params.id, caller),
  }),
];
