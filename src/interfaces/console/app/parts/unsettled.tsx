import type { JSX } from 'preact';
import type { KeyedRequest } from '../lib/keyed-request.js';
import { t } from '../lib/language.js';
import { Card } from './layout.js';
import { focus } from './question.js';
import { Problem } from './states.js';

interface Props {
  readonly title: string;
  readonly lead: string;
  readonly request: Omit<KeyedRequest<{ body: { client_request_id?: string } }, unknown>, 'submit'>;
}

/** A request that was sent, and whose outcome is not known. */
export function Unsettled({ title, lead, request }: Props): JSX.Element {
  const { unsettled, busy, error, retry, clear } = request;
  return (
    <Card title={title} lead={lead}>
      <Problem error={error} />
      <p>
        {t(
          'Sending it again is safe: it keeps its key, so it happens only once.',
          '可以放心重发：请求编号不变，只会办理一次。',
        )}{' '}
        <code>{unsettled?.body.client_request_id}</code>
      </p>
      <div class="actions">
        <button type="button" ref={focus} aria-busy={busy} onClick={retry}>
          {t('Send it again', '重新发送')}
        </button>
        <button type="button" class="quiet" disabled={busy} onClick={clear}>
          {t('Leave it: I will check the account', '不再发送，自行核对账户')}
        </button>
      </div>
    </Card>
  );
}
