import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Distributor } from '../../../../domain/catalog/events.js';
import type { ProductView } from '../../../../ledger/products.js';
import { t, word, type Vocabulary } from '../lib/language.js';
import { distributorLabel, fundLabel } from '../lib/names.js';

export type Values = Readonly<Record<string, string>>;

/** The named fields that are not empty, with the name and value of the button that was pressed. */
export function valuesOf(form: HTMLFormElement, pressed?: HTMLElement | null): Values {
  const texts = [...new FormData(form, pressed)].map(
    ([name, value]) => [name, typeof value === 'string' ? value.trim() : ''] as const,
  );
  return Object.fromEntries(texts.filter(([, value]) => value !== ''));
}

export function Form(props: {
  onSubmit: (values: Values) => void;
  /** Called when any field changes, so that an earlier refusal or result can be taken away. */
  onEdit?: () => void;
  class?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <form
      class={props.class}
      // A list's own handler runs at "change". Drawing the form before that would put the old choice back.
      onInput={({ target }) => isTypedIn(target) && props.onEdit?.()}
      onChange={({ target }) => !isTypedIn(target) && props.onEdit?.()}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit(valuesOf(event.currentTarget, event.submitter));
      }}
    >
      {props.children}
    </form>
  );
}

function isTypedIn(field: EventTarget | null): boolean {
  return !(field as Element).matches('select, [type=checkbox], [type=radio], [type=file]');
}

export interface FieldProps {
  readonly label: string;
  readonly hint?: ComponentChildren;
  readonly name?: string;
  readonly required?: boolean;
  /** Either where it starts, or with `onChange` what it holds. */
  readonly value?: string;
  readonly onChange?: (value: string) => void;
}

export function Labelled({
  label,
  hint,
  children,
}: FieldProps & { children: (id: string) => JSX.Element }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  );
}

type InputProps = FieldProps & { type?: 'date' | 'password' } & Pick<
    InputHTMLAttributes,
    'placeholder' | 'inputMode' | 'maxLength'
  >;

export function Input({ label, hint, value, onChange, ...rest }: InputProps): JSX.Element {
  const binding = onChange ? { value } : { defaultValue: value };
  return (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <input
          id={id}
          autocomplete="off"
          {...(rest as object)}
          {...binding}
          onInput={(event) => onChange?.(event.currentTarget.value)}
        />
      )}
    </Labelled>
  );
}

export function TextArea({ label, hint, value = '', onChange }: FieldProps): JSX.Element {
  return (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <textarea id={id} rows={2} value={value} onInput={(event) => onChange?.(event.currentTarget.value)} />
      )}
    </Labelled>
  );
}

export type Choice = readonly [value: string, text: string];

interface SelectProps extends FieldProps {
  readonly choices: readonly Choice[];
  /** Choices that are shown and cannot be made, under the reason. */
  readonly barred?: readonly (readonly [reason: string, choices: readonly Choice[]])[];
}

function optionOf([value, text]: Choice): JSX.Element {
  return (
    <option key={value} value={value}>
      {text}
    </option>
  );
}

export function Select({
  label,
  hint,
  value,
  onChange,
  choices,
  barred = [],
  ...rest
}: SelectProps): JSX.Element {
  const [own, setOwn] = useState(value);
  const chosen = (onChange ? value : own) ?? choices[0]?.[0];
  // What an address names stays in view even if there is no such thing, so that the field agrees with the answer.
  const isListed = [choices, ...barred.map(([, some]) => some)].flat().some(([each]) => each === chosen);
  const strange: Choice[] = chosen && !isListed ? [[chosen, chosen]] : [];
  return (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <select
          id={id}
          {...rest}
          value={chosen}
          onChange={(event) => (onChange ?? setOwn)(event.currentTarget.value)}
        >
          {[...choices, ...strange].map(optionOf)}
          {barred.map(
            ([reason, some]) =>
              some.length > 0 && (
                <optgroup key={reason} label={reason} disabled>
                  {some.map(optionOf)}
                </optgroup>
              ),
          )}
        </select>
      )}
    </Labelled>
  );
}

export function choicesOf(vocabulary: Vocabulary): Choice[] {
  return Object.keys(vocabulary).map((code) => [code, word(vocabulary, code)]);
}

export function orAny(vocabulary: Vocabulary): Choice[] {
  return [['', t('All', '全部')], ...choicesOf(vocabulary)];
}

export function fundChoice({ product_id: id }: ProductView): Choice {
  return [id, fundLabel(id)];
}

export function distributorChoice({ distributor_id: id }: Distributor): Choice {
  return [id, distributorLabel(id)];
}

/** A few choices, all in view. */
export function Switch(props: {
  label: string;
  choices: readonly Choice[];
  value: string;
  onChange: (value: string) => void;
}): JSX.Element {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={props.label}>
      {props.choices.map(([value, text]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Checkbox(props: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label>
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** `of` names the date that the period is about, where the rows have more than one. */
export function PeriodFields(props: {
  from?: string;
  to?: string;
  required?: boolean;
  of?: string;
}): JSX.Element {
  const { from, to, required, of } = props;
  const [first, last] = of
    ? [t(`${of} from`, `${of}起`), t(`${of} to`, `${of}止`)]
    : [t('From', '起始日'), t('To', '截止日')];
  return (
    <>
      <Input label={first} name="from" type="date" value={from} required={required} />
      <Input label={last} name="to" type="date" value={to} required={required} />
    </>
  );
}
