import { z } from 'zod';
import { ROLES } from '../../auth/context.js';
import { actionViewSchema, incomeViewSchema } from '../../../ledger/actions.js';
import { navsQuerySchema } from '../../../ledger/products.js';
import { pageQuerySchema } from '../../../domain/paging.js';
import { columnsOf } from '../../responses/csv-output.js';
import { endpoint } from '../endpoint.js';
import { pageSchema } from '../schemas/common.js';
import {
  calendarYearSchema,
  comingChangeSchema,
  datedNavSchema,
  productViewSchema,
} from '../schemas/products.js';

export const PRODUCTS = [
  endpoint({
    method: 'get',
    path: '/api/products',
    summary: 'All funds, by id',
    roles: ROLES,
    query: pageQuerySchema,
    response: pageSchema(productViewSchema),
    handle: ({ ledger, query }) => ledger.products(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}',
    summary: "A fund's terms now, and its latest NAV",
    roles: ROLES,
    response: productViewSchema,
    handle: ({ ledger, params }) => ledger.product(params.id),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/changes',
    summary: "The changes of a fund's terms and fees that are still to come, soonest first",
    roles: ROLES,
    query: pageQuerySchema,
    response: pageSchema(comingChangeSchema),
    handle: ({ ledger, params, query }) => ledger.comingChanges(params.id, query),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/navs',
    summary: "A fund's NAVs, newest first",
    roles: ROLES,
    query: navsQuerySchema,
    response: pageSchema(datedNavSchema),
    handle: ({ ledger, params, query }) => ledger.navs(params.id, query),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/actions',
    summary: "A fund's dividends and splits, newest first",
    roles: ROLES,
    query: navsQuerySchema,
    response: pageSchema(actionViewSchema),
    csv: { name: 'actions', columns: columnsOf(actionViewSchema) },
    handle: ({ ledger, params, query }) => ledger.actions(params.id, query),
  }),
  endpoint({
    method: 'post',
    path: '/api/products/{id}/actions/{ex_date}/withdraw',
    summary: 'Withdraw a dividend or a split that no run has recorded',
    roles: ['ops'],
    response: z.object({ withdrawn: z.boolean().describe('False if none was declared for that day.') }),
    handle: ({ ledger, params: { id: product_id, ex_date }, caller }) =>
      ledger.withdrawAction({ product_id, ex_date }, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/income',
    summary: "A money fund's income for 10,000 shares, newest first",
    roles: ROLES,
    query: navsQuerySchema,
    response: pageSchema(incomeViewSchema),
    csv: { name: 'income', columns: columnsOf(incomeViewSchema) },
    handle: ({ ledger, params, query }) => ledger.income(params.id, query),
  }),
  endpoint({
    method: 'get',
    path: '/api/calendar',
    summary: 'The trading calendar, by year',
    roles: ROLES,
    query: pageQuerySchema,
    response: pageSchema(calendarYearSchema),
    handle: ({ ledger, query }) => ledger.calendar(query),
  }),
];
