import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { word } from '../lib/language.js';
import { ACTION_STATUSES, ALERT_STATUSES, GROUP_STATUSES, TRANSFER_STATUSES } from '../lib/words.js';
import type { Tone } from './states.js';

interface Titled {
  readonly title: string;
  readonly lead?: ComponentChildren;
  readonly actions?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Page({ title, lead, actions, children }: Titled): JSX.Element {
  useEffect(() => void (document.title = `${title} · fund-ledger`), [title]);
  return (
    <>
      <header class="heading">
        <div>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, lead, actions, children }: Titled): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header class="heading">
        <div>
          <h2>{title}</h2>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export type Fact = readonly [label: string, value: ComponentChildren];

/** Labels with their values. A fact whose value is undefined or false is left out. */
export function Facts({ of, as = 'facts' }: { of: readonly Fact[]; as?: 'facts' | 'stats' }): JSX.Element {
  return (
    <dl class={as}>
      {of
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone ?? ''}`}>{children}</span>;
}

const TONES: Readonly<Record<string, Tone>> = {
  completed: 'good',
  pending: 'warn',
  in_transit: 'warn',
  declared: 'info',
  recorded: 'warn',
  finished: 'good',
  open: 'warn',
  blocked: 'bad',
  failed: 'bad',
  confirmed: 'bad',
};

const STATUSES = { ...GROUP_STATUSES, ...TRANSFER_STATUSES, ...ACTION_STATUSES, ...ALERT_STATUSES };

/** Of a group, a fund's dividend or split, or an alert. */
export function StatusBadge({ status }: { status: string }): JSX.Element {
  return <Badge tone={TONES[status]}>{word(STATUSES, status)}</Badge>;
}

export function Brand(): JSX.Element {
  return (
    <a class="brand" href="#/">
      <img src="console-assets/icon.svg" alt="" />
      fund-ledger
    </a>
  );
}
