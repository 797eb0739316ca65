import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ProductView } from '../../../../../ledger/products.js';
import { findFunds } from '../../lib/find-funds.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { PRODUCT_TYPES } from '../../lib/words.js';
import { Input, Select, type Choice } from '../../parts/forms.js';
import type { Draft, Edit } from './draft.js';

/** A list that is longer than this gets a field for searching it. */
const SHORT_LIST = 12;

const OBSTACLES = {
  company: ['Another company’s: redeem, and then subscribe', '其他基金公司的基金：须先赎回再申购'],
  registrar: ['Another registrar’s: redeem, and then subscribe', '其他登记机构的基金：须先赎回再申购'],
  closed: ['Closed to subscriptions', '暂停申购'],
  same: ['The fund that the shares leave', '即转出基金'],
} satisfies Vocabulary;

function obstacleTo(fund: ProductView, from: ProductView | undefined): keyof typeof OBSTACLES | undefined {
  if (fund === from) return 'same';
  if (from && fund.fund_company !== from.fund_company) return 'company';
  if (from && fund.ta_code !== from.ta_code) return 'registrar';
  return fund.can_subscribe ? undefined : 'closed';
}

function choiceOf({ product_id, product_type, risk_level }: ProductView): Choice {
  return [product_id, `${fundLabel(product_id)} · ${word(PRODUCT_TYPES, product_type)} ${risk_level}`];
}

/** Every fund is in the list. One that cannot be bought stands under the reason. */
export function Into(props: { draft: Draft; edit: Edit; funds: readonly ProductView[] }): JSX.Element {
  const { draft, edit, funds } = props;
  const [search, setSearch] = useState('');
  const isConversion = draft.type === 'convert';
  const from = funds.find(({ product_id }) => isConversion && product_id === draft.from);
  const found = findFunds(funds, search);
  const listed = [...new Set([...found, ...funds.filter(({ product_id }) => product_id === draft.to)])];
  const blockedBy = (obstacle?: string): Choice[] =>
    listed.filter((fund) => obstacleTo(fund, from) === obstacle).map(choiceOf);
  const find = (text: string): void => {
    const [only, ...others] = text.trim() ? findFunds(funds, text) : [];
    setSearch(text);
    if (text.trim())
      edit({ to: only && others.length === 0 && !obstacleTo(only, from) ? only.product_id : '' });
  };
  const prompt =
    blockedBy().length > 0
      ? t('Choose a fund…', '请选择基金…')
      : t('No fund is open to this', '没有可选的基金');
  return (
    <>
      {funds.length > SHORT_LIST && (
        <Input
          label={t('Find the fund to buy', '查找要买入的基金')}
          placeholder={t('Code or name', '代码或名称')}
          value={search}
          onChange={find}
        />
      )}
      <Select
        label={isConversion ? t('Into', '转入基金') : t('Into', '申购基金')}
        hint={hintOf(found, from)}
        choices={[['', prompt], ...blockedBy()]}
        barred={Object.keys(OBSTACLES).map((obstacle) => [word(OBSTACLES, obstacle), blockedBy(obstacle)])}
        value={draft.to}
        onChange={(to) => edit({ to })}
      />
    </>
  );
}

function hintOf(
  [first, ...others]: readonly ProductView[],
  from: ProductView | undefined,
): string | undefined {
  if (!first) return t('No fund was found.', '没有找到基金。');
  const obstacle = others.length === 0 && obstacleTo(first, from);
  if (obstacle) return `${first.name} · ${word(OBSTACLES, obstacle)}`;
  return (
    from &&
    t(
      `A conversion stays among the funds of ${from.fund_company} that have one registrar.`,
      `只能转入${from.fund_company}旗下、同一登记机构的基金。`,
    )
  );
}
