import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Distributor } from '../../../../../domain/catalog/events.js';
import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { percent } from '../../lib/format.js';
import type { KeyedRequest } from '../../lib/keyed-request.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { readRate } from '../../lib/numbers.js';
import { usePlace } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { ON_LARGE_REDEMPTION, TRADE_TYPES } from '../../lib/words.js';
import { choicesOf, distributorChoice, Form, Select, Switch, type Choice } from '../../parts/forms.js';
import { NumberInput } from '../../parts/number-input.js';
import { Problem } from '../../parts/states.js';
import { callOf, dealsByOrders, firstDraft, heldAt, type Draft, type Edit } from './draft.js';
import { Into } from './into.js';
import { concernsOnlyTheEstimate, QuoteCard, useQuote } from './quote.js';
import { Size } from './size.js';

interface Props {
  readonly customerId: string;
  readonly holdings: readonly HoldingView[];
  readonly reloadHoldings: () => void;
  readonly funds: readonly ProductView[];
  readonly distributors: readonly Distributor[];
  readonly submission: KeyedRequest<unknown>;
}

export function TradeForm(props: Props): JSX.Element {
  const { customerId, funds, submission } = props;
  const mayTradeNow = useSession().may('tradeNow');
  const distributors = mayTradeNow ? props.distributors : [];
  const { query } = usePlace();
  const [draft, setDraft] = useState(() =>
    firstDraft(
      query,
      props.holdings,
      distributors.map(({ distributor_id }) => distributor_id),
    ),
  );
  // The form stands still while it is being sent, so that an answer belongs to what it shows.
  const edit: Edit = (change) => {
    setDraft(submission.busy ? { ...draft } : { ...draft, ...change });
    submission.reset();
  };
  const holdings = heldAt(props.holdings, draft.distributor);
  const dealing = draft.dealing ?? (mayTradeNow && !dealsByOrders(funds, draft) ? 'immediate' : 'order');
  const call = callOf(customerId, draft, dealing);
  const quote = useQuote(call);
  useEffect(() => void (submission.error && quote.reload()), [submission.error]);
  useEffect(() => void (call && !quote.busy && props.reloadHoldings()), [quote.busy]);

  const lacksEstimate = dealing === 'order' && concernsOnlyTheEstimate(quote.error);
  const ready = call !== undefined && !quote.busy && (quote.value !== undefined || lacksEstimate);
  const submit = (): void => {
    if (!ready) return;
    const body = { ...call.body, quote_hash: quote.value?.quote_hash };
    submission.submit({ path: dealing === 'order' ? 'orders' : 'simulate/trade', body });
  };
  return (
    <Form class="columns trade" onSubmit={submit}>
      <div class="card">
        <Switch
          label={t('Type of trade', '业务类型')}
          choices={choicesOf(TRADE_TYPES)}
          value={draft.type}
          onChange={(type) => edit({ type, size: '' })}
        />
        {distributors.length > 1 && (
          <Select
            label={t('Distributor', '销售商')}
            choices={distributors.map(distributorChoice)}
            value={draft.distributor}
            onChange={(distributor) => edit({ distributor })}
          />
        )}
        {draft.type !== 'subscribe' && <OutOf draft={draft} edit={edit} holdings={holdings} />}
        {draft.type !== 'redeem' && <Into draft={draft} edit={edit} funds={funds} />}
        <Size
          draft={draft}
          edit={edit}
          dealing={dealing}
          funds={funds}
          holding={holdings.find(({ product_id }) => product_id === draft.from)}
          refusal={quote.error}
        />
        {mayTradeNow && <TradersTerms draft={draft} edit={edit} dealing={dealing} />}
        {draft.type === 'redeem' && dealing === 'order' && (
          <Select
            label={t('On large redemptions', '遇巨额赎回')}
            choices={choicesOf(ON_LARGE_REDEMPTION)}
            value={draft.onLargeRedemption}
            onChange={(onLargeRedemption) => edit({ onLargeRedemption })}
          />
        )}
      </div>
      <QuoteCard draft={draft} quote={call && quote} lacksEstimate={lacksEstimate} />
      <div class="submit">
        {!submission.unsettled && <Problem error={submission.error} />}
        <button aria-disabled={!ready} aria-busy={submission.busy}>
          {dealing === 'order' ? t('Place the order', '提交申请') : t('Trade now', '立即成交')}
        </button>
      </div>
    </Form>
  );
}

/** The chosen fund stays chosen even when its shares have gone. A number of shares is never kept for another fund. */
function OutOf(props: { draft: Draft; edit: Edit; holdings: readonly HoldingView[] }): JSX.Element {
  const { draft, edit, holdings } = props;
  const held = holdings.map(({ product_id }) => product_id);
  const choices = held.map((id): Choice => [id, fundLabel(id)]);
  const none = t('No shares are held here', '此处没有持仓');
  if (draft.from === '') choices.unshift(['', held.length > 0 ? t('Choose a fund…', '请选择基金…') : none]);
  else if (!held.includes(draft.from)) choices.unshift([draft.from, `${fundLabel(draft.from)} · ${none}`]);
  return (
    <Select
      label={draft.type === 'convert' ? t('Out of', '转出基金') : t('Out of', '赎回基金')}
      choices={choices}
      value={draft.from}
      onChange={(from) => edit(draft.from === '' ? { from } : { from, size: '' })}
    />
  );
}

function TradersTerms({ draft, edit, dealing }: { draft: Draft; edit: Edit; dealing: Dealing }): JSX.Element {
  const charged = readRate(draft.discount);
  const dealings: Choice[] = [
    ['immediate', t('Now, at the latest NAVs', '即时成交，按最新净值')],
    ['order', t("As an order, at the trade date's NAVs", '下单，按交易日净值确认')],
  ];
  return (
    <>
      <Select
        label={t('Dealing', '成交方式')}
        choices={dealings}
        value={dealing}
        onChange={(chosen) => edit({ dealing: chosen as Dealing })}
      />
      {draft.type !== 'redeem' && (
        <NumberInput
          rate
          label={t('Fee discount', '费率折扣')}
          placeholder={t('Optional: 10% charges a tenth', '选填：1折、10% 或 0.1')}
          hint={
            charged &&
            t(`${percent(charged)} of the usual rate is charged.`, `按原费率的 ${percent(charged)} 收取。`)
          }
          value={draft.discount}
          onChange={(discount) => edit({ discount })}
        />
      )}
    </>
  );
}
