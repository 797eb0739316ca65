// A host application. check.ts compiles it, strictly, beside the installed package, and runs it on the demo.
import { createLedger, createRouter, type Ledger, type LedgerError } from 'fund-ledger';

const ledger: Ledger = await createLedger({ settings: { LEDGER_DATA_DIR: 'data', LOG_LEVEL: 'silent' } });
const { items } = await ledger.holdings('CUST-1001');
const quantities: string[] = items.map((holding) => holding.qty);

// @ts-expect-error The types are real: a trade needs more than a customer.
const refusal = await ledger.trade({ customer_id: 'CUST-1001' }).catch((error: LedgerError) => error.code);

console.log(
  JSON.stringify({
    quantities,
    refusal,
    router: typeof createRouter,
  }),
);
await ledger.close();
