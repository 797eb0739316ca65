import { reasonOfIssue } from '../../../domain/issues.js';
import { customerSchema, DEFAULT_HOLDER_TYPE } from '../../../domain/kinds/customer/events.js';
import { compareText } from '../../../domain/sorted.js';
import { accountPlan } from '../account-plan.js';
import { customerColumn, holderTypeColumn } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { CUSTOMER_MEANINGS } from '../meanings.js';
import { oneRowEach } from '../rows.js';
import { choiceCell, dateCell, nameCell, optional, required } from '../sheet/index.js';

const riskLevel = choiceCell({ C1: ['保守型'], C2: ['谨慎型'], C3: [], C4: ['积极型'], C5: ['激进型'] });

export const customers = defineKind({
  columns: {
    customer_id: customerColumn,
    name: required(nameCell, '客户姓名', '客户名称', '姓名', '投资者名称', 'customer_name'),
    risk_level: optional(riskLevel, '风险等级', '风险承受能力', '风险测评等级'),
    risk_expires_at: optional(dateCell, '测评到期日', '测评有效期', '风险测评到期日', '风评到期日'),
    assessed_at: optional(dateCell, '测评日期', '风险测评日期', '评估日期'),
    holder_type: holderTypeColumn,
  },
  guide: {
    about: about.customers(),
    conditional: { risk_level: note.assessment(), risk_expires_at: note.assessment() },
    notes: { holder_type: note.byDefault({ value: DEFAULT_HOLDER_TYPE }) },
  },
  meanings: CUSTOMER_MEANINGS,
  check(rows, checking) {
    const { problems } = checking;
    for (const { row, risk_level, risk_expires_at, assessed_at } of rows) {
      for (const issue of customerSchema.safeParse({ risk_level, risk_expires_at, assessed_at }).error
        ?.issues ?? []) {
        problems.add(row, String(issue.path[0]), reasonOfIssue(issue));
      }
    }
    problems.throwIfAny();
    return accountPlan(
      rows,
      (own) => {
        // Of several assessments of one customer, the newest counts.
        const distinct = oneRowEach(own, (row) => row.assessed_at ?? '', {
          problems,
          column: 'customer_id',
          copies: 'dropped',
        });
        const newest =
          distinct.sort((a, b) => compareText(b.assessed_at ?? '', a.assessed_at ?? ''))[0] ?? own[0];
        const { row, customer_id, ...change } = newest;
        return [
          {
            rows: [newest],
            command: { type: 'PutCustomer', change },
            replaces: { valuesIn: ({ customer }) => customer && { ...customer } },
          },
        ];
      },
      checking,
    );
  },
});
