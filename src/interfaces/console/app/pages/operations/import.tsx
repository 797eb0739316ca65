import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ImportKind, ImportReport } from '../../../../../features/imports/schemas.js';
import { ApiError, post } from '../../lib/api.js';
import { t, type Vocabulary } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { choicesOf, Form, Input, Select } from '../../parts/forms.js';
import { Page } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';
import { ImportOutcome } from './import-outcome.js';

const KINDS: Vocabulary<ImportKind> = {
  navs: ['NAVs', '净值'],
  products: ['Funds', '基金产品'],
  fees: ['Redemption fees', '赎回费率'],
  'subscription-fees': ['Subscription fees', '申购费率'],
  customers: ['Customers', '客户'],
  lots: ['Opening lots', '期初批次'],
  holdings: ['Opening holdings', '期初持仓'],
  adjustments: ['Adjustments', '份额调整'],
  calendar: ['Market closures', '休市日历'],
  watchlist: ['Watch list', '反洗钱名单'],
};

const REQUIRED_COLUMNS: Record<ImportKind, string> = {
  navs: 'product_id, nav_date, nav',
  products: 'product_id, name, product_type, risk_level, fund_company, ta_code, subscribe_fee_rate',
  fees: 'product_id, min_hold_days, max_hold_days, rate',
  'subscription-fees': 'product_id, min_amount, max_amount, rate / flat_fee',
  customers: 'customer_id, name',
  lots: 'customer_id, product_id, lot_id, qty, confirmed_at, cost_amount',
  holdings: 'customer_id, product_id, qty, cost_amount, as_of',
  adjustments: 'adjustment_id, customer_id, product_id, qty, date, reason',
  calendar: 'date',
  watchlist: 'entry_id, name',
};

interface Upload {
  readonly kind: ImportKind;
  readonly file?: File;
  readonly encoding?: string;
  readonly product?: string;
  readonly correct?: 'true';
  readonly force?: 'true';
}

/** Only what has just been previewed can be stored. */
export function ImportPage(): JSX.Element {
  const [upload, setUpload] = useState<Upload>({ kind: 'navs' });
  const chooser = useRef<HTMLInputElement>(null);
  const run = useAction(async (sent: Upload, dry_run: 'true' | undefined) => {
    const { kind, file, encoding, ...navOptions } = sent;
    const query = {
      ...(kind === 'navs' && navOptions),
      encoding,
      file_name: file?.name.slice(-200),
      dry_run,
    };
    try {
      return {
        sent,
        report: await post<ImportReport>(withQuery(`import/${kind}`, query), file, { long: true }),
      };
    } catch (error) {
      // Choosing the file that is still chosen would fire no `change`.
      if (error instanceof ApiError && error.body.error_code === 'FILE_CHANGED' && chooser.current)
        chooser.current.value = '';
      throw error;
    }
  });
  const edit = (change: Partial<Upload>): void => (setUpload({ ...upload, ...change }), run.reset());
  return (
    <Page
      title={t('Imports', '数据导入')}
      lead={t(
        'CSV or xlsx, with English or Chinese headers. One bad row stores nothing.',
        '支持 CSV 和 xlsx，中英文表头均可。任何一行有误，整个文件都不会写入。',
      )}
    >
      <Form class="card" onSubmit={() => run.run(upload, 'true')}>
        <div class="inline">
          <Select
            label={t('The file holds', '文件内容')}
            choices={choicesOf(KINDS)}
            value={upload.kind}
            onChange={(kind) => edit({ kind: kind as ImportKind })}
          />
          <Select
            label={t('Encoding', '编码')}
            value={upload.encoding}
            onChange={(encoding) => edit({ encoding })}
            choices={[
              ['', t('Detect', '自动识别')],
              ['utf-8', 'UTF-8'],
              ['gb18030', 'GB18030'],
              ['utf-16le', 'UTF-16'],
            ]}
          />
          {upload.kind === 'navs' && (
            <Input
              label={t('Fund id, if the file has none', '基金代码（文件中没有时填写）')}
              value={upload.product ?? ''}
              onChange={(product) => edit({ product })}
            />
          )}
        </div>
        <label class="drop">
          {t('File', '文件')}
          <input
            ref={chooser}
            type="file"
            required
            accept=".csv,.tsv,.txt,.xlsx,.json"
            onChange={(event) => edit({ file: event.currentTarget.files?.[0] })}
          />
          <small>
            {t('Columns:', '所需列：')} <span class="id">{REQUIRED_COLUMNS[upload.kind]}</span>
          </small>
        </label>
        {upload.kind === 'navs' && <Consents upload={upload} edit={edit} />}
        <div class="actions">
          <button aria-busy={run.busy}>{t('Preview', '预览')}</button>
        </div>
      </Form>
      <Problem error={run.error} />
      {run.value && (run.value.sent === upload || !run.value.report.dry_run) && (
        <ImportOutcome report={run.value.report} onStore={() => run.run(upload, undefined)} />
      )}
    </Page>
  );
}

function Consents(props: { upload: Upload; edit: (change: Partial<Upload>) => void }): JSX.Element {
  const { upload, edit } = props;
  const consents = [
    ['correct', t('Correct NAVs that are already recorded', '更正已记录的净值')],
    ['force', t('Accept a newest NAV that moves by more than 25%', '接受波动超过 25% 的最新净值')],
  ] as const;
  return (
    <div class="options">
      {consents.map(([name, text]) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={upload[name] === 'true'}
            onChange={(event) => edit({ [name]: event.currentTarget.checked ? 'true' : undefined })}
          />
          {text}
        </label>
      ))}
    </div>
  );
}
