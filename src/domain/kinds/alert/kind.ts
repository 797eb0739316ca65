import { customerOf } from '../../account/account.js';
import type { TradeToScreen } from '../../account/context.js';
import { parse } from '../../fields.js';
import { recordAlert } from '../../risk/memory.js';
import type { Kind } from '../kind.js';
import { handleAlert, nameAlertEvents, rescreeningEvents } from './decide.js';
import { handlingSchema, type AlertEvent, type AlertHandling, type RuleHit } from './events.js';

type AlertCommand =
  | { readonly type: 'ScreenName' }
  | { readonly type: 'HandleAlert'; readonly alertId: string; readonly handling: AlertHandling }
  /** `hits` are what the rules find on the state that `trade` met, which only its stream still has. */
  | { readonly type: 'Rescreen'; readonly trade: TradeToScreen; readonly hits: readonly RuleHit[] };

export const alertKind: Kind<AlertCommand, AlertEvent> = {
  commands: {
    ScreenName: (account, _command, context) => nameAlertEvents(account, customerOf(account).name, context),
    HandleAlert: (account, { alertId, handling }) => handleAlert(account, alertId, handling),
    Rescreen: (account, { trade, hits }, context) => rescreeningEvents(account, trade, hits, context),
  },
  events: {
    RiskAlertRaised: {
      postings: null,
      evolve(account, alert, undo, { groupId }) {
        undo.delete(account.surveillance.unscreened, groupId);
        recordAlert(account, alert, undo);
      },
      command: ({ group_id }, evidence) =>
        group_id === null ? { type: 'ScreenName' } : { type: 'Rescreen', ...evidence.failedCheck() },
      audit: ({ alert_id, rules }) => ['alert_raised', { alert_id, rules: rules.map(({ rule }) => rule) }],
      remark: ({ rules }) => rules.map(({ rule }) => rule).join(', '),
    },
    RiskAlertHandled: {
      postings: null,
      evolve: ({ records }, { alert, decision: status }, undo) =>
        records.alerts.set(alert.alert_id, { alert, status }, undo),
      command: (data) => ({
        type: 'HandleAlert',
        alertId: data.alert.alert_id,
        handling: parse(handlingSchema.strip(), data),
      }),
      audit: ({ alert, decision, note }) => [
        'alert_handled',
        { alert_id: alert.alert_id, decision, note },
        alert.group_id,
      ],
    },
    RiskCheckFailed: {
      postings: null,
      evolve: ({ surveillance }, _data, undo, { groupId, revision }) =>
        undo.set(surveillance.unscreened, groupId, revision),
      command: null,
      audit: (data) => ['engine_error', data],
      remark: ({ error }) => JSON.stringify(error),
    },
    RiskCheckPassed: {
      postings: null,
      evolve: ({ surveillance }, _data, undo, { groupId }) => undo.delete(surveillance.unscreened, groupId),
      command: (_data, evidence) => ({ type: 'Rescreen', ...evidence.failedCheck() }),
      audit: (data) => ['risk_check_passed', data],
    },
  },
  result: null,
  sheet: null,
};
