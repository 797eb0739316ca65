import { randomBytes } from 'node:crypto';
import { accountIdOf } from '../../../domain/kinds/application/ids.js';
import type { Caller } from '../../../ledger/caller.js';
import type { LedgerCore } from '../../../ledger/core.js';

/** It is in the catalog, so every node and every restored copy has the same. Of two that race to set it, one does. */
export async function certificateSalt(core: LedgerCore, caller: Caller): Promise<string> {
  const salt = randomBytes(32).toString('hex');
  await core.changeCatalog(caller, (catalog) =>
    catalog.certificateSalt ? [] : [{ type: 'CertificateSaltSet', data: { salt } }],
  );
  return (await core.catalog()).certificateSalt as string;
}

/**
 * The account of a certificate. One that has none gets `claimant`, or else a new id. The claim is stored in the stream
 * of the first id that is free, and an id never becomes free again, so all who race for it meet in one stream.
 */
export async function accountOfCertificate(
  core: LedgerCore,
  certificate: string,
  caller: Caller,
  claimant?: string,
): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const id = accountIdOf(certificate, attempt);
    const claim = { certificate, customer_id: claimant ?? id };
    const { events } = await core.execute(id, { type: 'ClaimCertificate', claim }, caller);
    const stored = events.length > 0 ? claim : await core.inspect(id, ({ exchange }) => exchange?.claim);
    if (stored?.certificate === certificate) return stored.customer_id;
  }
}
