import type { JSX } from 'preact';
import { t } from '../../lib/language.js';
import { go, href } from '../../lib/router.js';
import { Form, Input } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { MovementList } from '../group/movements.js';

export function ReversalsPage(): JSX.Element {
  return (
    <Page
      title={t('Reversals', '交易冲正')}
      lead={t(
        'To undo a completed trade, open it and press “Reverse”. Its shares, cash and fees go back, dated today.',
        '打开一笔已完成的交易，点击“冲正”即可撤销；份额、资金和费用于当日冲回。',
      )}
      actions={
        <a href={href('trades', { status: 'completed' })}>
          {t('Find a completed trade', '查找已完成的交易')}
        </a>
      }
    >
      <Form class="inline card" onSubmit={({ id = '' }) => go(`trades/${encodeURIComponent(id)}`)}>
        <Input label={t('Group id', '交易编号')} name="id" placeholder="CNV-…" required />
        <button>{t('Open the trade', '打开交易')}</button>
      </Form>
      <Card title={t('Reversals so far', '冲正记录')}>
        <MovementList path="movements?kind=reversal" ofAll />
      </Card>
    </Page>
  );
}
