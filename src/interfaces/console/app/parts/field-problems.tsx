import { createPortal, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FieldDetail } from '../../../../domain/errors.js';
import { t } from '../lib/language.js';
import { labelOf, VOICE } from '../lib/voice.js';

/** A field on the page: the box that holds its input, and the label that the user sees there. */
interface Shown {
  readonly input: Element;
  readonly box: Element;
  readonly label: string;
}

/** A line for each field that was refused. One that the nearest form has is also marked where it stands. */
export function FieldProblems({ problems }: { problems: readonly FieldDetail[] }): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const [shown, setShown] = useState<readonly (Shown | undefined)[]>([]);
  useLayoutEffect(() => {
    const scope = list.current?.closest('form, dialog, .card, main');
    const found = problems.map(({ field }) => (scope ? fieldIn(scope, field) : undefined));
    setShown(found);
    for (const each of found) each?.input.setAttribute('aria-invalid', 'true');
    return () => found.forEach((each) => each?.input.removeAttribute('aria-invalid'));
  }, [problems, VOICE.language]);
  return (
    <ul class="message" ref={list}>
      {problems.map(({ field, message }, at) => (
        <li key={at}>
          {shown[at]?.label ?? labelOf(field)}
          {t(': ', '：')}
          {message}
          {shown[at] && createPortal(<small class="field-problem">{message}</small>, shown[at].box)}
        </li>
      ))}
    </ul>
  );
}

function fieldIn(scope: Element, name: string): Shown | undefined {
  const box = scope.querySelector(`.field:has([name="${CSS.escape(name)}"])`);
  const input = box?.querySelector('input:not([type=hidden]), select, textarea');
  const label = box?.querySelector('label')?.textContent;
  return input && box && label ? { input, box, label } : undefined;
}
