import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useDistributors, useFunds } from '../lib/catalog.js';
import { useCustomerSearch } from '../lib/customers.js';
import { findFunds, fundsWithCode } from '../lib/find-funds.js';
import { t } from '../lib/language.js';
import { halfWidth } from '../lib/numbers.js';
import { distributorChoice, Labelled, Select, type Choice } from './forms.js';

// Fields that take a name or any spelling of an id, and give their form the id.

const MAX_SUGGESTIONS = 20;
const ID = /^[\w.-]*$/;

interface Props {
  readonly name: string;
  /** The id that it starts with. */
  readonly value?: string;
  readonly required?: boolean;
}

export function FundInput({ value = '', ...field }: Props): JSX.Element {
  const [typed, setTyped] = useState(value);
  const funds = useFunds().value;
  const byCode = fundsWithCode(funds ?? [], typed);
  const found = byCode.length > 0 ? byCode : findFunds(funds ?? [], typed);
  const isUntouched = typed === value || typed.trim() === '' || !funds;
  const id = isUntouched ? halfWidth(typed) : found.length === 1 ? found[0]?.product_id : undefined;
  return (
    <Finder
      {...field}
      label={t('Fund', '基金')}
      placeholder={t('Code or name', '代码或名称')}
      typed={typed}
      onType={setTyped}
      id={id}
      matches={found.map(({ product_id, name }) => [product_id, name])}
    />
  );
}

/** An id is taken as it is typed, since another that only looks like it is another customer's. */
export function CustomerInput({ value = '', ...field }: Props): JSX.Element {
  const [typed, setTyped] = useState(value);
  const text = halfWidth(typed);
  const { value: found = [], busy } = useCustomerSearch(typed === value ? '' : text);
  const id = ID.test(text) ? text : found.length === 1 ? found[0]?.customer_id : undefined;
  return (
    <Finder
      {...field}
      label={t('Customer', '客户')}
      placeholder={t('Id or name', '编号或姓名')}
      typed={typed}
      onType={setTyped}
      id={id}
      busy={busy}
      matches={found.map(({ customer_id, name }) => [customer_id, name])}
    />
  );
}

export function DistributorFilter({ value }: Pick<Props, 'value'>): JSX.Element {
  const known = (useDistributors().value ?? []).map(distributorChoice);
  const choices: Choice[] = [['', t('All', '全部')], ...known];
  return <Select label={t('Distributor', '销售商')} name="distributor_id" value={value} choices={choices} />;
}

interface FinderProps extends Omit<Props, 'value'> {
  readonly label: string;
  readonly placeholder: string;
  readonly typed: string;
  readonly onType: (typed: string) => void;
  /** Undefined while the text stands for no one thing. */
  readonly id: string | undefined;
  readonly matches: readonly Choice[];
  readonly busy?: boolean;
}

function Finder({ label, name, typed, onType, id, matches, busy, ...rest }: FinderProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const unresolved =
    matches.length > 1
      ? t('Several match. Choose one from the list.', '有多个匹配项，请从列表中选择。')
      : t('Nothing matches this.', '没有匹配项。');
  const problem = busy ? t('Still searching…', '正在查找，请稍候…') : unresolved;
  useLayoutEffect(() => input.current?.setCustomValidity(id === undefined ? problem : ''), [id, problem]);
  return (
    <Labelled label={label}>
      {(fieldId) => (
        <>
          <input type="hidden" name={name} value={id ?? typed} />
          <input
            id={fieldId}
            ref={input}
            list={`${fieldId}-matches`}
            autocomplete="off"
            {...rest}
            value={typed}
            onInput={(event) => onType(event.currentTarget.value)}
          />
          <datalist id={`${fieldId}-matches`}>
            {matches.slice(0, MAX_SUGGESTIONS).map(([value, text]) => (
              <option key={value} value={value} label={text} />
            ))}
          </datalist>
        </>
      )}
    </Labelled>
  );
}
