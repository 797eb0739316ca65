import type { ComponentChildren, JSX } from 'preact';
import { t } from '../lib/language.js';
import type { Action } from '../lib/requests.js';
import { Form, type Values } from './forms.js';
import { Problem } from './states.js';

interface Props {
  /** What is about to happen. */
  readonly text: string;
  /** The label of the button that does it. */
  readonly yes: string;
  readonly action: Action<[Values], unknown>;
  readonly onNo: () => void;
  readonly children?: ComponentChildren;
}

/** The page may have changed a long way from the button that was pressed, so the keyboard's place follows. */
export function focus(element: HTMLElement | null): void {
  element?.focus();
}

/** Asks before a change that is hard to undo. `children` are any fields that the change needs. */
export function Question({ text, yes, action, onNo, children }: Props): JSX.Element {
  return (
    <Form class="card" onSubmit={action.run} onEdit={action.reset}>
      <p ref={focus} tabIndex={-1}>
        {text}
      </p>
      {children && <div class="inline">{children}</div>}
      <Problem error={action.error} />
      <div class="actions">
        <button aria-busy={action.busy}>{yes}</button>
        <button type="button" class="quiet" disabled={action.busy} onClick={() => (action.reset(), onNo())}>
          {t('Leave it as it is', '暂不处理')}
        </button>
      </div>
    </Form>
  );
}
