import { z } from 'zod';
import { customerOf } from '../../domain/account/account.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { fundAt } from '../../domain/catalog/fund.js';
import { liveMoment } from '../../domain/catalog/versions.js';
import { idField, parse } from '../../domain/fields.js';
import { customerOfAlert } from '../../domain/ids.js';
import { messageSchema } from '../../domain/issues.js';
import { alertNotFound } from '../../domain/kinds/alert/decide.js';
import { handlingSchema } from '../../domain/kinds/alert/events.js';
import type { Page } from '../../domain/paging.js';
import { profileOf, type Profile } from '../../domain/risk/profile.js';
import { explain, unsuitabilityOf } from '../../domain/risk/suitability.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import { inspectCustomer } from '../../ledger/customers.js';
import type { LedgerServices } from '../../ledger/services.js';
import { worded } from '../../messages/worded.js';
import type { AlertFilter } from '../../stores/tables/queries/filters.js';
import { alertView, type AlertView } from './alert-views.js';
import { scanNames, scanSchema, type ScanReport } from './scan.js';

const text = z.string();

export const suitabilityQuerySchema = z.strictObject({ customer_id: idField, product_id: idField });

export const suitabilitySchema = z.object({
  customer_id: text,
  product_id: text,
  suitable: z.boolean(),
  blocked: z.boolean(),
  customer_risk_level: text.nullable(),
  product_risk_level: text,
  reason: text.nullable(),
  message: text.nullable(),
  message_i18n: messageSchema.nullable(),
});

type Suitability = z.output<typeof suitabilitySchema>;

export const handledAlertSchema = z.object({
  alert_id: text,
  customer_id: text,
  status: handlingSchema.shape.decision,
  handled_by: text,
  handled_at: text,
  note: text,
});

export type HandledAlert = z.output<typeof handledAlertSchema>;

export interface RiskDesk {
  /** Newest first. */
  alerts(filter?: AlertFilter): Promise<Page<AlertView>>;
  /** Once: a second time is `STATE_CONFLICT`. */
  handleAlert(
    alertId: string,
    handling: z.input<typeof handlingSchema>,
    caller?: Partial<Caller>,
  ): Promise<HandledAlert>;
  /** Whether the customer may buy the fund today. Stores nothing. */
  checkSuitability(query: z.input<typeof suitabilityQuerySchema>): Promise<Suitability>;
  /** Compares names with the watch list, and raises an alert for each new match. */
  scanNames(request?: z.input<typeof scanSchema>, caller?: Partial<Caller>): Promise<ScanReport>;
  profile(customerId: string): Promise<Profile>;
}

export function createRiskDesk(services: LedgerServices): RiskDesk {
  const { core, tables } = services;
  return {
    async alerts(filter) {
      const { items, next } = await tables.alerts(filter);
      return { items: await Promise.all(items.map((alert) => alertView(core, alert))), next };
    },
    async handleAlert(alertId, input, given) {
      const handling = parse(handlingSchema, input);
      const caller = callerOf(given);
      const customerId = customerOfAlert(alertId);
      if (customerId === undefined) throw alertNotFound(alertId.slice(0, 100));
      const { at } = await core.execute(customerId, { type: 'HandleAlert', alertId, handling }, caller);
      const { decision, note } = handling;
      return {
        alert_id: alertId,
        customer_id: customerId,
        status: decision,
        handled_by: caller.actor,
        handled_at: at,
        note,
      };
    },
    async checkSuitability(query) {
      const { customer_id, product_id } = parse(suitabilityQuerySchema, query);
      return core.inspect(customer_id, (account, { catalog, now }) => {
        const customer = customerOf(account);
        const fund = fundAt(productOf(catalog, product_id), liveMoment(now), undefined);
        const found = unsuitabilityOf(customer, fund, now);
        return {
          customer_id,
          product_id,
          suitable: !found,
          blocked: Boolean(found),
          customer_risk_level: customer.risk_level,
          product_risk_level: fund.terms.risk_level,
          reason: found?.reason ?? null,
          ...worded({ message: found ? explain(found) : null }),
        };
      });
    },
    scanNames: async (request = {}, caller) =>
      scanNames(services, parse(scanSchema, request), callerOf(caller)),
    profile: (customerId) => inspectCustomer(core, customerId, profileOf),
  };
}
