import type { JSX } from 'preact';
import { decimal, moneyText } from '../../../../../domain/decimal.js';
import type { Quote } from '../../../../../domain/kinds/trade/quote.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import type { SectionView } from '../../../../../domain/sheet/view.js';
import { figure, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { Card } from '../../parts/layout.js';
import { Paged } from '../../parts/table.js';

/** A group's worked sheet. It loads again whenever `version` changes. */
export function SheetCard({ groupId, version }: { groupId: string; version: unknown }): JSX.Element {
  return (
    <Card
      title={t('Worked sheet', '计算明细')}
      lead={t(
        'Each sum uses only figures that stand above it.',
        '每一步只用到上方已列出的数字，可用计算器逐行核对。',
      )}
    >
      <Paged<SectionView>
        path={`groups/${groupId}/sheet`}
        version={version}
        empty={t('Nothing was priced, and no shares moved.', '尚未定价，份额没有变动。')}
      >
        {(sections) => <Sheet sections={sections} />}
      </Paged>
    </Card>
  );
}

/** The ledger makes the sheet. Here its figures only get their thousands marked. */
export function Sheet({ sections }: { sections: readonly SectionView[] }): JSX.Element {
  return (
    <div class="sheet">
      {sections.map(({ title, product_id, lines }) => (
        <div>
          <h3>
            {title} {product_id && <span>{fundLabel(product_id)}</span>}
          </h3>
          <ol>
            {lines.map(({ label, formula, rounding, value, role }) => (
              <li class={value === undefined ? 'remark' : role}>
                <div>
                  {label}
                  {formula && (
                    <small>
                      <span class="formula">
                        {marked(formula)
                          .split(' ')
                          .map((part, index) => [index > 0 && ' ', <span>{part}</span>])}
                      </span>
                      {rounding && t(`, ${rounding}`, `，${rounding}`)}
                    </small>
                  )}
                </div>
                {value !== undefined && <data value={value}>{marked(value)}</data>}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

/** Dates have no point, and so are left alone. */
function marked(text: string): string {
  return text.replace(/\d+\.\d+/g, (number) => figure(number));
}

/** All that the customer ends up with, a forced redemption's cash included. */
export function Headline({ figures, label }: { figures: GroupResult | Quote; label?: string }): JSX.Element {
  const { in_qty, net_amount = '0', forced_redeem: forced } = figures;
  const [rest, paid] = [figure(forced?.qty), yuan(forced?.net_amount)];
  return (
    <p class="headline">
      <small>{label ?? (in_qty ? t('Credited', '确认份额') : t('Paid out', '到账金额'))}</small>
      {in_qty ? (
        <>
          <strong>{figure(in_qty)}</strong> {t('shares', '份')}
          {forced && (
            <>
              {' '}
              {t('and', '及')} <strong>{paid}</strong>
            </>
          )}
        </>
      ) : (
        <strong>{yuan(moneyText(decimal(net_amount).plus(forced?.net_amount ?? 0)))}</strong>
      )}
      {forced && (
        <small>
          {t(
            `${paid} of it is for the other ${rest} shares, which are below the minimum holding and are redeemed.`,
            `其中 ${paid} 为强制赎回所得：剩余 ${rest} 份低于最低保留份额。`,
          )}
        </small>
      )}
    </p>
  );
}
