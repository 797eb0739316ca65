import { z } from 'zod';
import { emptyCatalog } from '../../domain/catalog/catalog.js';
import { dateOf } from '../../domain/dates.js';
import { endpoint, type Endpoint } from './endpoint.js';
import { AUDIT } from './endpoints/audit.js';
import { BOOKS } from './endpoints/books.js';
import { CUSTOMERS } from './endpoints/customers.js';
import { DAY_END } from './endpoints/day-end.js';
import { DISTRIBUTORS } from './endpoints/distributors.js';
import { EVENING } from './endpoints/evening.js';
import { EXCHANGE } from './endpoints/exchange.js';
import { FREEZES } from './endpoints/freezes.js';
import { GROUPS } from './endpoints/groups.js';
import { IMPORTS } from './endpoints/imports.js';
import { MOVEMENTS } from './endpoints/movements.js';
import { OPERATIONS } from './endpoints/operations.js';
import { PRODUCTS } from './endpoints/products.js';
import { RISK } from './endpoints/risk.js';
import { SERVICE } from './endpoints/service.js';
import { SETUP } from './endpoints/setup.js';
import { SUBMISSIONS } from './endpoints/submissions.js';
import { TOOL_ENDPOINTS } from './endpoints/tools.js';
import { TRADING } from './endpoints/trading.js';
import { TRANSFERS } from './endpoints/transfers.js';

let latest: { readonly day: string; readonly document: object } | undefined;

const openApi = endpoint({
  method: 'get',
  path: '/openapi.json',
  summary: 'This document',
  roles: 'anyone',
  response: z.looseObject({}),
  async handle({ ledger, request }) {
    const { core } = ledger.services;
    const day = dateOf(core.now());
    if (latest?.day !== day) {
      const { documentOf } = await import('./reference/openapi.js');
      // The reference is served while the log is away too. Its examples then pass over weekends only.
      latest = { day, document: documentOf(FAMILIES, day, await core.catalog().catch(emptyCatalog)) };
    }
    return { ...latest.document, servers: [{ url: request.baseUrl || '/' }] };
  },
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
  Operations: [...SETUP, ...IMPORTS, ...SUBMISSIONS, ...EVENING, ...DAY_END, ...OPERATIONS],
  Exchange: EXCHANGE,
  Tools: TOOL_ENDPOINTS,
  Service: [...SERVICE, openApi],
};

export const ENDPOINTS = Object.values(FAMILIES).flat();
