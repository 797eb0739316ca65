import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Distributor } from '../../../../../domain/catalog/events.js';
import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import { DIRECT } from '../../../../../domain/units.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { ApiError } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import type { Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { ON_LARGE_REDEMPTION, PRODUCT_TYPES, TRADE_TYPES } from '../../lib/words.js';
import { choicesOf, distributorChoice, Form, Input, Select, Switch, type Choice } from '../../parts/forms.js';
import { Problem } from '../../parts/states.js';
import { callOf, dealsByOrders, fundsToBuy, heldAt, type Draft } from './draft.js';
import { QuoteCard, useQuote } from './quote.js';
import type { Submission } from './submission.js';

interface Props {
  readonly customerId: string;
  /** The fund and the distributor that the link to the form names. */
  readonly start: Place['query'];
  readonly holdings: readonly HoldingView[];
  readonly funds: readonly ProductView[];
  readonly distributors: readonly Distributor[];
  readonly submission: Submission;
}

type Edit = (change: Partial<Draft>) => void;

export function TradeForm(props: Props): JSX.Element {
  const { customerId, start, funds, distributors, submission } = props;
  const mayTradeNow = useSession().may('tradeNow');
  const offered = mayTradeNow ? distributors : [];
  const first =
    offered.find(({ distributor_id }) => distributor_id === start.distributor)?.distributor_id ?? DIRECT;
  // The dealing follows the funds until the trader chooses one.
  const [typed, setTyped] = useState<Omit<Draft, 'dealing'> & Partial<Draft>>({
    type: heldAt(props.holdings, first).length > 0 ? 'convert' : 'subscribe',
    distributor: first,
    from: start.from ?? '',
    to: '',
    size: '',
    discount: '',
    onLargeRedemption: 'defer',
  });
  const holdings = heldAt(props.holdings, typed.distributor);
  const holding = holdings.find(({ product_id }) => product_id === typed.from) ?? holdings[0];
  const buyable = fundsToBuy(funds, typed.type, holding?.product_id);
  const to = buyable.some(({ product_id }) => product_id === typed.to) ? typed.to : '';
  const chosen = { ...typed, from: holding?.product_id ?? '', to };
  const usual: Dealing = mayTradeNow && !dealsByOrders(funds, chosen) ? 'immediate' : 'order';
  const draft = { ...chosen, dealing: chosen.dealing ?? usual };
  const edit: Edit = (change) => setTyped({ ...chosen, ...change });
  const call = callOf(customerId, draft);
  const quote = useQuote(call);
  // An order needs no NAV until it is confirmed, though its estimate does.
  const lacksEstimate =
    draft.dealing === 'order' &&
    quote.error instanceof ApiError &&
    quote.error.body.error_code === 'NAV_NOT_READY';
  const ready = call !== undefined && (quote.value !== undefined || lacksEstimate);
  return (
    <Form class="columns trade" onSubmit={() => ready && submission.submit(call)}>
      <div class="card">
        <Switch
          label={t('Type of trade', '业务类型')}
          choices={choicesOf(TRADE_TYPES)}
          value={draft.type}
          onChange={(type) => edit({ type, size: '' })}
        />
        {offered.length > 1 && (
          <Select
            label={t('Distributor', '销售商')}
            choices={offered.map(distributorChoice)}
            value={draft.distributor}
            onChange={(distributor) => edit({ distributor })}
          />
        )}
        {draft.type !== 'subscribe' && (
          <Select
            label={t('Out of', '转出基金')}
            choices={heldChoices(holdings)}
            value={draft.from}
            onChange={(id) => edit({ from: id })}
          />
        )}
        {draft.type !== 'redeem' && (
          <Select
            label={t('Into', '转入基金')}
            choices={fundChoices(buyable)}
            value={to}
            onChange={(id) => edit({ to: id })}
          />
        )}
        <Size
          draft={draft}
          edit={edit}
          free={draft.dealing === 'order' ? holding?.sellable_qty : holding?.free_qty}
        />
        {mayTradeNow && <TradersTerms draft={draft} edit={edit} />}
        {draft.type === 'redeem' && draft.dealing === 'order' && (
          <Select
            label={t('On large redemptions', '遇巨额赎回')}
            choices={choicesOf(ON_LARGE_REDEMPTION)}
            value={draft.onLargeRedemption}
            onChange={(onLargeRedemption) => edit({ onLargeRedemption })}
          />
        )}
      </div>
      <QuoteCard quote={quote} complete={call !== undefined} />
      <div class="submit">
        <Problem error={submission.error} />
        <button aria-disabled={!ready} aria-busy={submission.busy}>
          {draft.dealing === 'order' ? t('Place the order', '提交申请') : t('Trade now', '立即成交')}
        </button>
      </div>
    </Form>
  );
}

function heldChoices(holdings: readonly HoldingView[]): Choice[] {
  if (holdings.length === 0) return [['', t('No shares are held here', '此处没有持仓')]];
  return holdings.map((it) => [it.product_id, `${it.product_name} · ${it.product_id}`]);
}

function fundChoices(funds: readonly ProductView[]): Choice[] {
  const prompt =
    funds.length > 0 ? t('Choose a fund…', '请选择基金…') : t('No fund is open to this', '没有可转入的基金');
  return [
    ['', prompt],
    ...funds.map((it): Choice => [
      it.product_id,
      `${it.name} · ${it.product_id} · ${word(PRODUCT_TYPES, it.product_type)} ${it.risk_level}`,
    ]),
  ];
}

function Size({ draft, edit, free }: { draft: Draft; edit: Edit; free: string | undefined }): JSX.Element {
  const inShares = draft.type !== 'subscribe';
  const all = inShares && free && (
    <>
      {draft.dealing === 'order'
        ? t(`${figure(free)} are sellable.`, `可赎回 ${figure(free)} 份。`)
        : t(`${figure(free)} are free.`, `可用 ${figure(free)} 份。`)}{' '}
      <button type="button" class="plain" onClick={() => edit({ size: free })}>
        {t('Use all', '全部')}
      </button>
    </>
  );
  return (
    <Input
      label={inShares ? t('Shares', '份额') : t('Amount in yuan', '金额（元）')}
      hint={all}
      inputMode="decimal"
      placeholder="0.00"
      value={draft.size}
      onChange={(size) => edit({ size })}
    />
  );
}

function TradersTerms({ draft, edit }: { draft: Draft; edit: Edit }): JSX.Element {
  const dealings: Choice[] = [
    ['immediate', t('Now, at the latest NAVs', '即时成交，按最新净值')],
    ['order', t("As an order, at the trade date's NAVs", '下单，按交易日净值确认')],
  ];
  return (
    <>
      <Select
        label={t('Dealing', '成交方式')}
        choices={dealings}
        value={draft.dealing}
        onChange={(dealing) => edit({ dealing: dealing as Dealing })}
      />
      {draft.type !== 'redeem' && (
        <Input
          label={t('Fee discount', '费率折扣')}
          placeholder={t('Optional: 0.1 charges a tenth', '选填：0.1 即一折')}
          inputMode="decimal"
          value={draft.discount}
          onChange={(discount) => edit({ discount })}
        />
      )}
    </>
  );
}
