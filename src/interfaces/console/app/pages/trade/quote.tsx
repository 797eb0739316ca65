import type { JSX } from 'preact';
import type { Quote } from '../../../../../domain/kinds/trade/quote.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { post } from '../../lib/api.js';
import { days, instant, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { codeOf, detailOf } from '../../lib/refusals.js';
import { pauseForTyping, useLoad, type Loading } from '../../lib/requests.js';
import { Card } from '../../parts/layout.js';
import { advice } from '../../parts/number-input.js';
import { Empty, Loaded, Notice, Waiting } from '../../parts/states.js';
import { Headline, Sheet } from '../group/sheet.js';
import { hasUnreadableDiscount, hasUnreadableSize, type Draft, type TradeCall } from './draft.js';

export function useQuote(call: TradeCall | undefined): Loading<Quote> {
  return useLoad(call && JSON.stringify(call), async (signal) => {
    await pauseForTyping();
    return post<Quote>('quotes?sheet=true', { ...call?.body, dealing: call?.dealing }, { signal });
  });
}

/** An estimate needs a NAV, and a holding that has had what went ex. An order needs neither until it is confirmed. */
export function concernsOnlyTheEstimate(refusal: Error | undefined): boolean {
  const code = codeOf(refusal);
  return (
    code === 'NAV_NOT_READY' || (code === 'STATE_CONFLICT' && detailOf(refusal, 'ex_date') !== undefined)
  );
}

interface Props {
  readonly draft: Draft;
  /** Undefined until the form is filled in. */
  readonly quote: Loading<Quote> | undefined;
  readonly lacksEstimate: boolean;
}

export function QuoteCard({ draft, quote, lacksEstimate }: Props): JSX.Element {
  return (
    <Card title={t('Quote', '试算')}>
      {!quote && <Empty>{whatIsMissing(draft)}</Empty>}
      {lacksEstimate && (
        <Notice tone="info">
          {t(
            'There is no estimate, since a NAV, a dividend or a split is still to come. The order can be placed all the same.',
            '基金净值或分红、折算尚待处理，暂时无法估算，但仍可提交申请。',
          )}
        </Notice>
      )}
      {quote?.busy && <Waiting />}
      {quote && !quote.busy && !lacksEstimate && (
        <Loaded from={quote}>{(figures) => <Quoted quote={figures} />}</Loaded>
      )}
    </Card>
  );
}

function whatIsMissing(draft: Draft): string {
  if (hasUnreadableSize(draft)) return advice();
  if (hasUnreadableDiscount(draft)) return advice(true);
  return t(
    'Fill in the form to see every fee. Nothing is stored until you submit.',
    '填写后即可看到各项费用，提交前不会记录任何内容。',
  );
}

export function OrderDates({ order }: { order: Quote | GroupResult }): JSX.Element {
  const { trade_date, cancel_until = '' } = order;
  const confirmed = order.status === 'quoted' ? order.confirmed_at : order.confirm_date;
  return (
    <Notice tone="info">
      {t(
        `The order is priced at the NAVs of ${trade_date}, which are not known yet, and is confirmed on ${confirmed}. It can be cancelled until ${instant(cancel_until)}.`,
        `按 ${trade_date} 的净值确认（尚未公布），确认日为 ${confirmed}。${instant(cancel_until)} 前可撤单。`,
      )}
    </Notice>
  );
}

function Quoted({ quote }: { quote: Quote }): JSX.Element {
  const { next_fee_tier: next, estimated } = quote;
  return (
    <>
      <div role="status">
        <Headline
          figures={quote}
          label={estimated ? t('The account gets about', '预计可得') : t('The account gets', '可得')}
        />
      </div>
      {estimated && <OrderDates order={quote} />}
      {next && (
        <Notice tone="info">
          {t(
            `Waiting ${days(next.wait_days)}, until ${next.date}, would save ${yuan(next.saving)} in redemption fees.`,
            `再等 ${days(next.wait_days)}，到 ${next.date} 办理，可节省赎回费 ${yuan(next.saving)}。`,
          )}
        </Notice>
      )}
      {quote.sheet && <Sheet sections={quote.sheet} />}
    </>
  );
}
