import type { LongMap } from '../../long-map.js';
import type { CustomerId } from '../../units.js';

/** What a stream remembers of exchange files. */
export interface ExchangeRecords {
  /** The return code of each application, by `fingerprintOf`. */
  readonly answers: LongMap<string>;
  /** By `numberOf`. */
  readonly numbers: LongMap<true>;
  certificates: readonly string[];
  claim: { readonly certificate: string; readonly customer_id: CustomerId } | undefined;
  /** Only in the stream of a trading account. */
  owners: readonly CustomerId[];
}
