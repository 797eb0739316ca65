import type { JSX } from 'preact';
import type { Quote } from '../../../../../domain/kinds/trade/quote.js';
import { post } from '../../lib/api.js';
import { days, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { pause, useLoad, type Loading } from '../../lib/requests.js';
import { Card } from '../../parts/layout.js';
import { Empty, Loaded, Notice } from '../../parts/states.js';
import { Headline, Sheet } from '../group/sheet.js';
import type { TradeCall } from './submission.js';

const TYPING_PAUSE_MS = 250;

export function useQuote(call: TradeCall | undefined): Loading<Quote> {
  return useLoad(call && JSON.stringify(call), async (signal) => {
    await pause(TYPING_PAUSE_MS);
    return post<Quote>('quotes', { ...call?.body, dealing: call?.dealing }, { signal });
  });
}

export function QuoteCard({ quote, complete }: { quote: Loading<Quote>; complete: boolean }): JSX.Element {
  return (
    <Card title={t('Quote', '试算')}>
      {complete ? (
        <Loaded from={quote}>{(figures) => <Quoted quote={figures} />}</Loaded>
      ) : (
        <Empty>
          {t(
            'Fill in the form to see every fee. Nothing is stored until you submit.',
            '填写后即可看到各项费用，提交前不会记录任何内容。',
          )}
        </Empty>
      )}
    </Card>
  );
}

function Quoted({ quote }: { quote: Quote }): JSX.Element {
  const { next_fee_tier: next, estimated, trade_date } = quote;
  return (
    <>
      <div role="status">
        <Headline
          figures={quote}
          label={estimated ? t('The account gets about', '预计可得') : t('The account gets', '可得')}
        />
      </div>
      {estimated && (
        <p class="muted">
          {t(
            `An estimate: the order is priced at the NAVs of ${trade_date}, which are not known yet.`,
            `仅为估算：实际按 ${trade_date} 的净值确认，该净值尚未公布。`,
          )}
        </p>
      )}
      {next && (
        <Notice tone="info">
          {t(
            `Waiting ${days(next.wait_days)}, until ${next.date}, would save ${yuan(next.saving)} in redemption fees.`,
            `再等 ${days(next.wait_days)}，到 ${next.date} 办理，可节省赎回费 ${yuan(next.saving)}。`,
          )}
        </Notice>
      )}
      <Sheet figures={quote} />
    </>
  );
}
