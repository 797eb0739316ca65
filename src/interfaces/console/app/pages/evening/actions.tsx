import type { JSX } from 'preact';
import { useFunds } from '../../lib/catalog.js';
import { t } from '../../lib/language.js';
import { href, type Place } from '../../lib/router.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Page } from '../../parts/layout.js';
import { ImportLink } from '../../parts/links.js';
import { Loaded } from '../../parts/states.js';
import { FundSelect } from '../books/book.js';
import { Actions } from '../funds/actions.js';

export function ActionsPage({ query: { product } }: { query: Place['query'] }): JSX.Element {
  return (
    <Page
      title={t('Dividends and splits', '分红与折算')}
      lead={t(
        'Declare one by importing it. The run of its ex-date gives it, and until then it can be withdrawn.',
        '通过导入文件登记分红或折算方案。除权除息日执行确认时生效，此前可以撤回。',
      )}
      actions={
        <>
          <ImportLink kind="dividends" label={t('Declare dividends', '导入分红方案')} />
          <ImportLink kind="splits" label={t('Declare splits', '导入折算方案')} />
        </>
      }
    >
      <Loaded from={useFunds()}>
        {(funds) => (
          <Inquiry button={t('Show', '查询')} fields={<FundSelect funds={funds} value={product} />}>
            {product && <Actions productId={encodeURIComponent(product)} />}
          </Inquiry>
        )}
      </Loaded>
      <p>
        {t('What each holder got:', '持有人明细：')}{' '}
        <a href={href('movements', { kind: 'dividend', product_id: product })}>
          {t('dividends', '分红记录')}
        </a>
        {' · '}
        <a href={href('movements', { kind: 'split', product_id: product })}>{t('splits', '折算记录')}</a>
      </p>
    </Page>
  );
}
