import type { JSX } from 'preact';
import type { SignOff, SignOffRequest } from '../../../../../features/evening/schemas.js';
import { stands } from '../../../../../features/evening/stands.js';
import { post } from '../../lib/api.js';
import { instant } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { AskFirst } from '../../parts/ask-first.js';
import { Badge } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';

export const signOff = (request: SignOffRequest): Promise<unknown> => post('evening/sign-offs', request);

/** Whose word it is, and since when. `unsigned` says what the ledger knows without one. */
export function Signature(props: { signOff: SignOff; signed: string; unsigned: string }): JSX.Element {
  const { signOff: found, signed, unsigned } = props;
  if (!found) return <Badge>{unsigned}</Badge>;
  return (
    <>
      {found.is_outdated ? (
        <Badge tone="warn">{t('Send it again', '需重新发送')}</Badge>
      ) : (
        <Badge tone="good">{signed}</Badge>
      )}
      <small>
        {[found.actor, instant(found.at), found.note].filter(Boolean).join(' · ')}
        {found.is_outdated && t('. More has been confirmed since.', '。此后又有业务完成确认。')}
      </small>
    </>
  );
}

/** Signs a step off, or takes that back. `what` names it in the question. */
export function SignOffButton(props: {
  request: SignOffRequest;
  signOff: SignOff;
  label: string;
  what: string;
  onChange: () => void;
}): JSX.Element | null {
  const { request, signOff: found, label, what, onChange } = props;
  const signing = useAction(() => signOff(request).finally(onChange), [JSON.stringify(request)]);
  if (!useSession().may('operate')) return null;
  if (stands(found))
    return (
      <AskFirst
        label={t('Take back', '撤销签核')}
        text={t(
          `Take back the sign-off of ${what}? It will be owed again.`,
          `撤销“${what}”的签核？撤销后该项重新列为待办。`,
        )}
        yes={t('Take it back', '确认撤销')}
        work={() => signOff({ ...request, withdraw: true })}
        onTried={onChange}
      />
    );
  return (
    <>
      <button type="button" class="quiet" aria-busy={signing.busy} onClick={() => signing.run()}>
        {label}
      </button>
      <Problem error={signing.error} />
    </>
  );
}
