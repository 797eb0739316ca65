import { z } from 'zod';
import { endpoint, type Endpoint } from './endpoint.js';
import { AUDIT } from './endpoints/audit.js';
import { BOOKS } from './endpoints/books.js';
import { CUSTOMERS } from './endpoints/customers.js';
import { DAY_END } from './endpoints/day-end.js';
import { DISTRIBUTORS } from './endpoints/distributors.js';
import { EXCHANGE } from './endpoints/exchange.js';
import { FREEZES } from './endpoints/freezes.js';
import { GROUPS } from './endpoints/groups.js';
import { IMPORTS } from './endpoints/imports.js';
import { MOVEMENTS } from './endpoints/movements.js';
import { OPERATIONS } from './endpoints/operations.js';
import { PRODUCTS } from './endpoints/products.js';
import { RISK } from './endpoints/risk.js';
import { SERVICE } from './endpoints/service.js';
import { SUBMISSIONS } from './endpoints/submissions.js';
import { TOOL_ENDPOINTS } from './endpoints/tools.js';
import { TRADING } from './endpoints/trading.js';
import { TRANSFERS } from './endpoints/transfers.js';

let document: Promise<object> | undefined;

const openApi = endpoint({
  method: 'get',
  path: '/openapi.json',
  summary: 'This document',
  roles: 'anyone',
  response: z.looseObject({}),
  handle: async ({ request }) => ({
    ...(await (document ??= import('./openapi.js').then(({ documentOf }) => documentOf(FAMILIES)))),
    servers: [{ url: request.baseUrl || '/' }],
  }),
});

/** Express tries routes in order, so trading comes first. */
const FAMILIES: Readonly<Record<string, readonly Endpoint[]>> = {
  Trading: TRADING,
  Groups: [...GROUPS, ...MOVEMENTS],
  Customers: [...CUSTOMERS, ...FREEZES, ...TRANSFERS],
  Products: PRODUCTS,
  Distributors: DISTRIBUTORS,
  Risk: RISK,
  Audit: AUDIT,
  Books: BOOKS,
  Operations: [...IMPORTS, ...SUBMISSIONS, ...DAY_END, ...OPERATIONS],
  Exchange: EXCHANGE,
  Tools: TOOL_ENDPOINTS,
  Service: [...SERVICE, openApi],
};

export const ENDPOINTS = Object.values(FAMILIES).flat();
