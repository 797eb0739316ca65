import type { CoreOptions } from './core.js';
import type { LedgerServices } from './services.js';

export interface RiskFailure {
  readonly customer_id: string;
  readonly group_id: string;
  readonly trace_id: string;
}

/** Hears that the risk rules failed on a trade, which stands. Its own failure is only logged. */
export type OnError = (error: Error, failure: RiskFailure) => unknown;

/** What follows a decision once it is durable. */
export function afterCommit(
  { tables, coordination, logger }: Pick<LedgerServices, 'tables' | 'coordination' | 'logger'>,
  onError: OnError | undefined,
): NonNullable<CoreOptions['onStored']> {
  async function reportFailure(message: string, failure: RiskFailure, actor: string): Promise<void> {
    try {
      logger.error({ ...failure, actor, error: message }, 'risk check failed');
      await onError?.(new Error(message), failure);
    } catch (error) {
      logger.warn({ ...failure, error: String(error) }, 'onError hook failed');
    }
  }

  return ({ events, subject, groupId, traceId, actor }) => {
    tables.wake();
    for (const { type, data } of events) {
      if (type === 'RiskAlertRaised')
        coordination.publishAlert({ ...data, customer_id: subject, trace_id: traceId });
      if (type === 'RiskCheckFailed') {
        void reportFailure(data.error, { customer_id: subject, group_id: groupId, trace_id: traceId }, actor);
      }
    }
  };
}
