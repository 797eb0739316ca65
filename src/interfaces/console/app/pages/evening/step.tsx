import type { ComponentChildren, JSX } from 'preact';
import type { Evening, EveningStep, StepState } from '../../../../../features/evening/schemas.js';
import { word, type Vocabulary } from '../../lib/language.js';
import { STEPS } from '../../lib/words.js';
import { Badge } from '../../parts/layout.js';
import type { Tone } from '../../parts/states.js';

export interface StepProps {
  readonly evening: Evening;
  /** Called after anything that may have changed the evening. */
  readonly onChange: () => void;
}

const STATES: Vocabulary<StepState> = {
  done: ['Done', '已完成'],
  owed: ['To do', '待办'],
  waiting: ['Not yet', '暂不能办理'],
  none: ['Nothing to do', '无需办理'],
};

const TONES: Partial<Record<StepState, Tone>> = { done: 'good', owed: 'warn' };

export function StateBadge({ state }: { state: StepState }): JSX.Element {
  return <Badge tone={TONES[state]}>{word(STATES, state)}</Badge>;
}

export function Step(props: {
  step: EveningStep;
  evening: Evening;
  lead: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  const { step, evening, lead, actions, children } = props;
  const { state } = evening[step];
  return (
    <section
      id={`step-${step}`}
      class={`card step ${TONES[state] ?? ''}`}
      aria-label={word(STEPS, step)}
      tabIndex={-1}
    >
      <header class="heading">
        <div>
          <h2>
            <span class="number">{Object.keys(STEPS).indexOf(step) + 1}</span> {word(STEPS, step)}{' '}
            <StateBadge state={state} />
          </h2>
          <p>{lead}</p>
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
