import { handlingSchema } from '../../../domain/kinds/alert/events.js';
import { profileSchema } from '../../../domain/risk/profile.js';
import { alertViewSchema } from '../../../features/risk-desk/alert-views.js';
import {
  handledAlertSchema,
  suitabilityQuerySchema,
  suitabilitySchema,
} from '../../../features/risk-desk/risk-desk.js';
import { scanReportSchema, scanSchema } from '../../../features/risk-desk/scan.js';
import { alertFilter } from '../../../stores/tables/queries/filters.js';
import { columnsOf } from '../../responses/csv-output.js';
import { endpoint } from '../endpoint.js';
import { pageSchema } from '../schemas/common.js';

export const RISK = [
  endpoint({
    method: 'get',
    path: '/api/risk/alerts',
    summary: 'Alerts, newest first',
    roles: ['risk_officer', 'auditor'],
    query: alertFilter,
    response: pageSchema(alertViewSchema),
    csv: { name: 'alerts', columns: columnsOf(alertViewSchema) },
    handle: ({ ledger, query }) => ledger.alerts(query),
  }),
  endpoint({
    method: 'post',
    path: '/api/risk/alerts/{id}/handle',
    summary: 'Confirm or dismiss an alert, once',
    roles: ['risk_officer'],
    body: handlingSchema,
    response: handledAlertSchema,
    handle: ({ ledger, params, body, caller }) => ledger.handleAlert(params.id, body, caller),
  }),
  endpoint({
    method: 'post',
    path: '/api/risk/suitability/check',
    summary: 'Whether a customer may buy a fund today. Stores nothing',
    roles: ['risk_officer', 'trader'],
    body: suitabilityQuerySchema,
    response: suitabilitySchema,
    handle: ({ ledger, body }) => ledger.checkSuitability(body),
  }),
  endpoint({
    method: 'post',
    path: '/api/risk/aml/scan',
    summary: "Compare one customer's name, or everyone's, with the watch list",
    roles: ['risk_officer'],
    body: scanSchema,
    response: scanReportSchema,
    handle: ({ ledger, body, caller }) => ledger.scanNames(body, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/risk/profiles/{customer}',
    summary: "A customer's monitoring profile",
    roles: ['risk_officer', 'auditor'],
    response: profileSchema,
    handle: ({ ledger, params }) => ledger.profile(params.customer),
  }),
];
