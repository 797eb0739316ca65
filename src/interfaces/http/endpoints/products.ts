import { ROLES } from '../../auth/context.js';
import { navsQuerySchema } from '../../../ledger/products.js';
import { pageQuerySchema } from '../../../domain/paging.js';
import { endpoint } from '../endpoint.js';
import { pageSchema } from '../schemas/common.js';
import { datedNavSchema, productViewSchema } from '../schemas/products.js';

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
    path: '/api/products/{id}/navs',
    summary: "A fund's NAVs, newest first",
    roles: ROLES,
    query: navsQuerySchema,
    response: pageSchema(datedNavSchema),
    handle: ({ ledger, params, query }) => ledger.navs(params.id, query),
  }),
];
