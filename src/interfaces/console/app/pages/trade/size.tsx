import type { JSX } from 'preact';
import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { figure, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { codeOf, detailOf } from '../../lib/refusals.js';
import { NumberInput } from '../../parts/number-input.js';
import type { Draft, Edit } from './draft.js';

interface Props {
  readonly draft: Draft;
  readonly edit: Edit;
  readonly dealing: Dealing;
  readonly funds: readonly ProductView[];
  readonly holding: HoldingView | undefined;
  /** Why the quote was refused, if it was. */
  readonly refusal: Error | undefined;
}

export function Size(props: Props): JSX.Element {
  const { draft, edit, funds } = props;
  const inYuan = draft.type === 'subscribe';
  const least = funds.find(({ product_id }) => product_id === draft.to)?.min_purchase_amount;
  const minimum = /[1-9]/.test(least ?? '') && t(`At least ${yuan(least)}.`, `${yuan(least)} 起购。`);
  return (
    <NumberInput
      label={inYuan ? t('Amount in yuan', '金额（元）') : t('Shares', '份额')}
      hint={inYuan ? minimum : draft.from && <Available {...props} />}
      placeholder="0.00"
      value={draft.size}
      onChange={(size) => edit({ size })}
    />
  );
}

function Available({ draft, edit, dealing, funds, holding, refusal }: Props): JSX.Element {
  const { lock_months, lock_days } = funds.find(({ product_id }) => product_id === draft.from) ?? {};
  // A holding's free shares include those that are locked.
  const held = dealing === 'order' || lock_months || lock_days ? holding?.sellable_qty : holding?.free_qty;
  // The refusal is newer than the holding, and is what the user is reading.
  const refused = codeOf(refusal) === 'INSUFFICIENT_SHARES' ? detailOf(refusal, 'free_qty') : undefined;
  const free = refused ?? held ?? '0.00';
  return (
    <>
      {dealing === 'order'
        ? t(`${figure(free)} are sellable.`, `可赎回 ${figure(free)} 份。`)
        : t(`${figure(free)} are free.`, `可用 ${figure(free)} 份。`)}{' '}
      {free !== '0.00' && (
        <button type="button" class="plain" onClick={() => edit({ size: figure(free) })}>
          {t('Use all', '全部')}
        </button>
      )}
    </>
  );
}
