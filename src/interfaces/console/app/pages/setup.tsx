import type { JSX } from 'preact';
import { firstToDo } from '../../../../features/setup/first-to-do.js';
import type { Setup, SetupStep } from '../../../../features/setup/schemas.js';
import { t, word, type Vocabulary } from '../lib/language.js';
import { href } from '../lib/router.js';
import { useSession } from '../lib/session.js';
import { Badge, Card } from '../parts/layout.js';
import { Notice, type Tone } from '../parts/states.js';
import { FILE_KINDS } from './files/kinds.js';

const STEPS: Vocabulary<SetupStep['step']> = {
  calendar: ['Trading calendar', '交易日历'],
  products: ['Funds', '基金产品'],
  fees: ['Redemption fees', '赎回费率'],
  navs: ['NAVs', '基金净值'],
  distributors: ['Distributors', '销售商'],
  customers: ['Customers', '客户'],
  assessments: ['Risk assessments', '风险测评'],
  holdings: ['Opening holdings', '期初持仓'],
};

const STATES: Vocabulary<SetupStep['state']> = {
  done: ['Done', '已完成'],
  missing: ['Missing', '缺少'],
  partial: ['Incomplete', '不完整'],
  optional: ['Optional', '可选'],
  unknown: ['Not known', '未知'],
};

const TONES: Partial<Record<SetupStep['state'], Tone>> = { done: 'good', missing: 'bad', partial: 'warn' };

interface Props {
  readonly setup: Setup | null | undefined;
}

export function isSetUp(setup: Props['setup']): boolean {
  return !firstToDo(setup);
}

/** What the ledger still lacks, in order. It draws nothing once no order would fail for want of a file. */
export function SetupGuide({ setup }: Props): JSX.Element | null {
  const mayImport = useSession().may('operate');
  if (!setup || isSetUp(setup)) return null;
  // A ledger that is at work needs no list of all that is done.
  const steps = setup.steps.filter(({ state }) => !setup.ready || state === 'partial');
  const List = setup.ready ? 'ul' : 'ol';
  return (
    <Card title={t('What is missing', '待补齐的数据')}>
      <Notice tone={setup.ready ? 'warn' : 'bad'}>
        {setup.ready
          ? t('Some orders would fail.', '部分申请将无法办理。')
          : t('The ledger is not ready to take and confirm orders.', '系统尚不能受理和确认申请。')}{' '}
        {mayImport
          ? t('Import what is missing, in this order.', '请按顺序导入缺少的数据。')
          : t('Ask an operator to import what is missing.', '请联系运营人员导入缺少的数据。')}
      </Notice>
      <List class="setup">
        {steps.map((step) => (
          <li key={step.step}>
            <div>
              <strong>{word(STEPS, step.step)}</strong>{' '}
              <Badge tone={TONES[step.state]}>{word(STATES, step.state)}</Badge>
              <p>{step.message}</p>
              {mayImport && step.state !== 'done' && <StepLink step={step} />}
            </div>
          </li>
        ))}
      </List>
    </Card>
  );
}

/** For the page that imports `kind`, so that a new ledger can be filled without leaving it. */
export function NextStep({ setup, kind }: Props & { kind: SetupStep['kind'] }): JSX.Element | null {
  const step = setup?.steps.find(({ state }) => state === 'missing');
  if (!step) return null;
  return (
    <Notice tone="info">
      <strong>
        {t('Next step: ', '下一步：')}
        {word(STEPS, step.step)}
      </strong>
      <p>
        {step.message} {step.kind !== kind && <StepLink step={step} />}
      </p>
    </Notice>
  );
}

function StepLink({ step: { kind } }: { step: SetupStep }): JSX.Element {
  const name = word(FILE_KINDS, kind);
  return <a href={href('imports', { kind })}>{t(`Import: ${name}`, `导入${name}`)}</a>;
}
