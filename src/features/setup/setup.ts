import type { Catalog } from '../../domain/catalog/catalog.js';
import { dateOf } from '../../domain/dates.js';
import { CUSTOMER_RISK_LEVELS } from '../../domain/kinds/customer/events.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { FileKind } from '../imports/schemas.js';
import type { Template } from '../imports/templates.js';
import { templateOf } from './file-kinds.js';
import type { Setup } from './schemas.js';
import { buyingLevels, fundsAt, setupOf } from './steps.js';

export interface SettingUp {
  /** What the ledger has, and what it still lacks, before it can take and confirm orders. It changes nothing. */
  setup(): Promise<Setup>;
  /** The columns of a kind of file: which are needed, and what each takes. */
  template(kind: FileKind): Promise<Template>;
}

export function createSettingUp(services: LedgerServices): SettingUp {
  return {
    setup: async () => currentSetup(services, await services.core.catalog()),
    template: templateOf,
  };
}

export async function currentSetup(
  { core, settings, log }: LedgerServices,
  catalog: Catalog,
): Promise<Setup> {
  const { probeHolders } = await import('../../stores/tables/probe-holders.js');
  const now = core.now();
  const funds = fundsAt(catalog, now);
  const levels = funds.length > 0 ? buyingLevels(funds) : CUSTOMER_RISK_LEVELS;
  return setupOf(catalog, funds, await probeHolders(settings, log, levels, dateOf(now)), now);
}
