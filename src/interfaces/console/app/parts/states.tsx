import type { ComponentChildren, JSX } from 'preact';
import { ApiError } from '../lib/api.js';
import { t, word } from '../lib/language.js';
import { isRefusedForGood } from '../lib/refusals.js';
import type { Loading } from '../lib/requests.js';
import { ERRORS } from '../lib/words.js';
import { FieldProblems } from './field-problems.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info';

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

export function Problem(props: { error: Error | undefined; retry?: () => void }): JSX.Element | null {
  const { error, retry } = props;
  if (!error) return null;
  const body = error instanceof ApiError ? error.body : undefined;
  return (
    <Notice tone="bad">
      <strong>{word(ERRORS, body?.error_code ?? 'INTERNAL_ERROR')}</strong>
      {body?.fields ? (
        <FieldProblems problems={body.fields} />
      ) : (
        error.message && <p class="message">{error.message}</p>
      )}
      {body?.trace_id && (
        <small>
          {body.error_code} · {t('Trace', '追踪号')} {body.trace_id}
        </small>
      )}
      {retry && !isRefusedForGood(error) && (
        <button type="button" class="quiet" onClick={retry}>
          {t('Try again', '重试')}
        </button>
      )}
    </Notice>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function Waiting(): JSX.Element {
  return (
    <p class="empty" role="status" aria-busy="true">
      {t('Loading…', '加载中…')}
    </p>
  );
}

/** The loading state, the error state, or else what `children` makes of the value. */
export function Loaded<Value>(props: {
  from: Loading<Value>;
  children: (value: Value) => ComponentChildren;
}): JSX.Element {
  const { value, error, reload } = props.from;
  if (error) return <Problem error={error} retry={reload} />;
  return value === undefined ? <Waiting /> : <>{props.children(value)}</>;
}
