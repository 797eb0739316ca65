import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { post } from '../../lib/api.js';
import { useKeyedRequest, type KeyedRequest } from '../../lib/keyed-request.js';

export interface TradeCall {
  readonly dealing: Dealing;
  readonly body: Readonly<Record<string, string | undefined>>;
}

export type Submission = KeyedRequest<TradeCall, GroupResult>;

export function useSubmission(customerId: string, onSettled: () => void): Submission {
  return useKeyedRequest(customerId, send, onSettled);
}

function send({ dealing, body }: TradeCall): Promise<GroupResult> {
  return post(dealing === 'order' ? 'orders' : 'simulate/trade', body);
}
