import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../lib/language.js';
import { readNumber, readRate } from '../lib/numbers.js';
import { Labelled, type FieldProps } from './forms.js';

interface Props extends FieldProps {
  /** It takes 80% or 0.8, and gives 0.8. */
  readonly rate?: boolean;
  readonly placeholder?: string;
  /** In a table's cell, where the heading is the visible label. */
  readonly bare?: boolean;
}

/**
 * Takes a number as the pages print it, and keeps its form from being sent while it cannot be read. The form gets the
 * plain number under `name`. `onChange` gets what was typed, for `readNumber` or `readRate`.
 */
export function NumberInput({
  rate,
  bare,
  label,
  hint,
  name,
  value = '',
  onChange,
  ...rest
}: Props): JSX.Element {
  const [own, setOwn] = useState(value);
  const [typing, setTyping] = useState(false);
  const typed = onChange ? value : own;
  const number = rate ? readRate(typed) : readNumber(typed);
  const problem = number === undefined && typed.trim() !== '' ? advice(rate) : '';
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.setCustomValidity(problem), [problem]);
  // On the way to 15,000 the text is 15,0 for a moment, and on the way to 80% it is 80.
  const shown = problem && !typing && <span class="wrong">{problem}</span>;
  const field = (id?: string): JSX.Element => (
    <>
      {name && <input type="hidden" name={name} value={number ?? ''} />}
      <input
        id={id}
        ref={input}
        autocomplete="off"
        inputMode="decimal"
        aria-label={bare ? label : undefined}
        aria-invalid={shown ? true : undefined}
        {...rest}
        value={typed}
        onInput={(event) => (setTyping(true), (onChange ?? setOwn)(event.currentTarget.value))}
        onBlur={() => setTyping(false)}
        onInvalid={() => setTyping(false)}
      />
    </>
  );
  return bare ? (
    field()
  ) : (
    <Labelled label={label} hint={shown || hint}>
      {field}
    </Labelled>
  );
}

export function advice(rate = false): string {
  return rate
    ? t('Write a rate of up to 100%, such as 80% or 0.8.', '请填写不超过 100% 的比例，如 80% 或 0.8。')
    : t('Write a number such as 15000 or 15,000.00.', '请填写数字，如 15000 或 15,000.00。');
}
