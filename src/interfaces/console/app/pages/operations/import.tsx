import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportKind, ImportReport } from '../../../../../features/imports/schemas.js';
import { post } from '../../lib/api.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { Checkbox, choicesOf, Form, Input, Select } from '../../parts/forms.js';
import { Page } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';
import { ColumnsField, DistributorField, EncodingField, FileField } from './file-fields.js';
import { ImportOutcome } from './import-outcome.js';

const KINDS: Vocabulary<ImportKind> = {
  navs: ['NAVs', '净值'],
  dividends: ['Dividends', '分红方案'],
  splits: ['Splits', '份额折算'],
  income: ['Money-fund income', '每万份收益'],
  products: ['Funds', '基金产品'],
  fees: ['Redemption fees', '赎回费率'],
  'subscription-fees': ['Subscription fees', '申购费率'],
  distributors: ['Distributors', '销售商'],
  customers: ['Customers', '客户'],
  lots: ['Opening lots', '期初批次'],
  holdings: ['Opening holdings', '期初持仓'],
  adjustments: ['Adjustments', '份额调整'],
  freezes: ['Freezes', '份额冻结'],
  'dividend-methods': ['Dividend methods', '分红方式'],
  calendar: ['Trading calendar', '交易日历'],
  watchlist: ['Watch list', '反洗钱名单'],
};

const REQUIRED_COLUMNS: Record<ImportKind, string> = {
  navs: 'product_id, nav_date, nav',
  dividends: 'product_id, ex_date, per_share / per_10_shares',
  splits: 'product_id, ex_date, ratio',
  income: 'product_id, date, income_per_10000',
  products: 'product_id, name, product_type, risk_level, fund_company, ta_code, subscribe_fee_rate',
  fees: 'product_id, min_hold_days, max_hold_days, rate',
  'subscription-fees': 'product_id, min_amount, max_amount, rate / flat_fee',
  distributors: 'distributor_id, name',
  customers: 'customer_id, name',
  lots: 'customer_id, product_id, lot_id, qty, confirmed_at, cost_amount',
  holdings: 'customer_id, product_id, qty, cost_amount, as_of',
  adjustments: 'adjustment_id, customer_id, product_id, qty, date, reason',
  freezes: 'customer_id, product_id, qty, reason',
  'dividend-methods': 'customer_id, product_id, method',
  calendar: 'date / date + is_open / trade_date',
  watchlist: 'entry_id, name',
};

/** What `force` consents to, for the kinds that have such a check. */
const FORCES: Vocabulary = {
  navs: [
    'Accept a NAV that moves by more than 25%, closes today’s dealing early, or shows a dividend or split that is not declared, and a money fund’s NAV other than 1 or 100',
    '接受波动超过 25% 的净值，提前截止今日交易的当日净值，含未公告分红或折算的净值，以及不等于 1 或 100 的货币基金净值',
  ],
  dividends: [
    'Accept a dividend as large as the NAV, or an ex-date on or before a fixed day. It must not be in as adjustments already',
    '接受不低于净值的分红，或不晚于已确认交易日的除息日（须未曾以份额调整方式入账）',
  ],
  income: [
    'Accept today’s income before the cut-off, which closes today’s dealing early',
    '接受截止时间前导入的当日收益（将提前截止今日交易）',
  ],
  products: [
    'Accept income that accrues from a day that is fixed already',
    '接受不晚于已确认交易日的收益起算日',
  ],
  holdings: [
    'Accept holdings that would pay a new holder’s fee, or that are already loaded at direct',
    '接受将按新持有收取赎回费的持仓，以及已在直销导入过的相同持仓',
  ],
  calendar: ['Accept closures that last longer than any holiday', '接受长于任何节假日的连续休市'],
  adjustments: ['Accept dates before the fund’s last fixed day', '接受早于该基金最近已确认交易日的日期'],
};

/** What `correct` consents to. */
const CORRECTS: Vocabulary = {
  navs: ['Correct NAVs that are already recorded', '更正已记录的净值'],
  income: ['Correct income that is already recorded', '更正已记录的收益'],
};

const OF_A_FUND: readonly ImportKind[] = ['navs', 'dividends', 'splits', 'income'];
const OF_HOLDINGS: readonly ImportKind[] = ['lots', 'holdings', 'adjustments', 'freezes', 'dividend-methods'];

interface Upload {
  readonly kind: ImportKind;
  readonly file?: File;
  readonly encoding?: string;
  readonly column?: string;
  readonly product?: string;
  readonly distributor?: string;
  readonly held_since?: string;
  readonly trading_days?: 'true';
  readonly correct?: 'true';
  readonly force?: 'true';
}

/** Only what has just been previewed can be stored. */
export function ImportPage(): JSX.Element {
  const [upload, setUpload] = useState<Upload>({ kind: 'navs' });
  const run = useAction(async (sent: Upload, dry_run: 'true' | undefined) => {
    const { kind, file, ...options } = sent;
    const query = { ...options, file_name: file?.name.slice(-200), dry_run };
    return {
      sent,
      report: await post<ImportReport>(withQuery(`import/${kind}`, query), file, { long: true }),
    };
  });
  // An option or a consent is given for one kind of file.
  const chooseKind = (kind: string): void => (
    setUpload({ kind: kind as ImportKind, file: upload.file, encoding: upload.encoding }),
    run.reset()
  );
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
            onChange={chooseKind}
          />
          <EncodingField value={upload.encoding} onChange={(encoding) => edit({ encoding })} />
          {OF_A_FUND.includes(upload.kind) && (
            <Input
              label={t('Fund id, if the file has none', '基金代码（文件中没有时填写）')}
              value={upload.product ?? ''}
              onChange={(product) => edit({ product })}
            />
          )}
          {OF_HOLDINGS.includes(upload.kind) && (
            <DistributorField value={upload.distributor} onChange={(distributor) => edit({ distributor })} />
          )}
          {upload.kind === 'holdings' && (
            <Input
              label={t('Held since, if a row has no date', '持有起始日（未注明确认日时）')}
              type="date"
              value={upload.held_since ?? ''}
              onChange={(held_since) => edit({ held_since })}
            />
          )}
        </div>
        <FileField
          columns={REQUIRED_COLUMNS[upload.kind]}
          error={run.error}
          onChange={(file) => edit({ file })}
        />
        <ColumnsField value={upload.column} onChange={(column) => edit({ column })} />
        {(upload.kind in FORCES || upload.kind in CORRECTS) && <Consents upload={upload} edit={edit} />}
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
  const consent = (name: 'correct' | 'force' | 'trading_days', label: string): JSX.Element => (
    <Checkbox
      label={label}
      checked={upload[name] === 'true'}
      onChange={(checked) => edit({ [name]: checked ? 'true' : undefined })}
    />
  );
  return (
    <div class="options">
      {upload.kind === 'calendar' &&
        consent(
          'trading_days',
          t('The file lists trading days, not closures', '文件列出的是交易日，而非休市日'),
        )}
      {upload.kind in CORRECTS && consent('correct', word(CORRECTS, upload.kind))}
      {upload.kind in FORCES && consent('force', word(FORCES, upload.kind))}
    </div>
  );
}
