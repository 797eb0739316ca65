import { createPortal, type ComponentChildren, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../lib/requests.js';
import type { Values } from './forms.js';
import { Question } from './question.js';

interface Props {
  /** On the button that opens the question. */
  readonly label: string;
  /** What is about to happen, and to what. */
  readonly text: string;
  /** On the button that does it. */
  readonly yes: string;
  readonly work: (values: Values) => Promise<unknown>;
  /** Called as the question closes, if the work was tried. Even a failure may have changed something. */
  readonly onTried: () => void;
  /** Any fields that the work needs. */
  readonly children?: ComponentChildren;
}

/** A button for a change that is hard to undo. It asks in a dialog, which also shows a refusal. */
export function AskFirst({ label, text, yes, work, onTried, children }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const tried = useRef(false);
  const action = useAction(async (values: Values) => {
    tried.current = true;
    await work(values);
    dialog.current?.close();
  });
  const closed = (): void => {
    setAsking(false);
    action.reset();
    if (tried.current) onTried();
    tried.current = false;
  };
  useLayoutEffect(() => void (asking && dialog.current?.showModal()), [asking]);
  return (
    <>
      <button type="button" class="quiet" aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking &&
        createPortal(
          <dialog
            ref={dialog}
            aria-label={label}
            onCancel={(event) => action.busy && event.preventDefault()}
            onClose={closed}
          >
            <Question text={text} yes={yes} action={action} onNo={() => dialog.current?.close()}>
              {children}
            </Question>
          </dialog>,
          document.body,
        )}
    </>
  );
}
