import { idField } from '../../../domain/fields.js';
import { InAnotherAccount, InAnotherGroup } from '../../../domain/kinds/application/decide.js';
import { fitsCertificate, groupOpenedBy } from '../../../domain/kinds/application/effects.js';
import {
  answerIn,
  fingerprintOf,
  type Answer,
  type Application,
  type Instruction,
} from '../../../domain/kinds/application/events.js';
import { tradingAccountOf } from '../../../domain/kinds/application/ids.js';
import { RETURN } from '../../../domain/kinds/application/return-codes.js';
import { idOfTransfer } from '../../../domain/kinds/transfer/decide.js';
import type { Caller } from '../../../ledger/caller.js';
import type { Executed, LedgerCore } from '../../../ledger/core.js';
import { afterPlacing } from '../../../ledger/placed-orders.js';
import { finishTransfer } from '../../../ledger/transfers.js';
import { refused } from '../wording.js';
import { refusal } from './applications.js';
import { accountOfCertificate } from './certificates.js';

/** `meant` gives what the application asks of an account. The result is undefined if it had been answered. */
export type AnswerOne = (
  application: Application,
  meant: (customerId: string) => Instruction,
) => Promise<Answer | undefined>;

/** On the day that an account is opened, its distributor does not know the id yet. */
const MAY_LACK_ID = new Set(['022', '039', '052']);

/** Finds the stream that an application belongs in, has it answered there, and does what follows in other streams. */
export function answerer(core: LedgerCore, caller: Caller): AnswerOne {
  const followOrder = afterPlacing(core);

  async function execute(id: string, application: Application, instruction: Instruction): Promise<Executed> {
    for (let groupId = groupOpenedBy(instruction); ;) {
      try {
        return await core.execute(
          id,
          { type: 'AnswerApplication', application, instruction },
          caller,
          groupId,
        );
      } catch (error) {
        if (!(error instanceof InAnotherGroup)) throw error;
        ({ groupId } = error);
      }
    }
  }

  async function answerAt(
    id: string,
    application: Application,
    instruction: Instruction,
  ): Promise<Answer | undefined> {
    const executed = await execute(id, application, instruction);
    const answer = answerIn(executed.events);
    // What follows is done for a repeat too, since the reading that answered it may have been killed.
    const isAccepted = async (): Promise<boolean> =>
      (answer?.return_code ??
        (await core.inspect(id, ({ exchange }) => exchange?.answers.get(fingerprintOf(application))))) ===
      RETURN.success;
    if (instruction.type === 'order' && answer?.return_code === RETURN.success)
      await followOrder(executed, caller);
    if (instruction.type === 'transfer' && (await isAccepted()))
      await finishTransfer(core, idOfTransfer(instruction.request), caller);
    const opensTradingAccount = instruction.type === 'open' || instruction.type === 'add_trading_account';
    if (opensTradingAccount && application.fields.TransactionAccountID && (await isAccepted()))
      await core.execute(
        tradingAccountOf(application),
        { type: 'LinkTradingAccount', customer_id: id },
        caller,
      );
    return answer;
  }

  /** A certificate that 003 or 008 brings to an account is that account's from then on, unless it is another's. */
  async function withCertificate(
    id: string,
    application: Application,
    instruction: Instruction,
  ): Promise<Instruction> {
    const certificate = 'certificate' in instruction && instruction.certificate;
    if (!certificate) return instruction;
    const mayClaim = await core.inspect(
      id,
      (account) =>
        account.customer !== undefined &&
        account.status !== 'closed' &&
        !account.exchange?.answers.has(fingerprintOf(application)) &&
        (instruction.type === 'change' || fitsCertificate(account, certificate)),
    );
    return mayClaim && (await accountOfCertificate(core, certificate, caller, id)) !== id
      ? refusal(RETURN.badCertificate, refused.certificateTaken())
      : instruction;
  }

  async function answerUnnamed(...[application, meant]: Parameters<AnswerOne>): ReturnType<AnswerOne> {
    try {
      return await answerAt(tradingAccountOf(application), application, { type: 'find_owner' });
    } catch (error) {
      if (!(error instanceof InAnotherAccount)) throw error;
      // The first owner's stream has the answer, if one was given while there was no other.
      const [first = '', second] = error.owners;
      const shared = refusal(RETURN.unknownAccount, refused.sharedTradingAccount());
      return answerAt(first, application, second ? shared : meant(first));
    }
  }

  return async (application, meant) => {
    const { BusinessCode = '', TAAccountID } = application.fields;
    const id = BusinessCode === '001' ? undefined : idField.safeParse(TAAccountID).data;
    if (id) return answerAt(id, application, await withCertificate(id, application, meant(id)));
    if (!TAAccountID && MAY_LACK_ID.has(BusinessCode)) return answerUnnamed(application, meant);
    const asked = meant('unknown');
    if (asked.type === 'open' && asked.certificate)
      return answerAt(await accountOfCertificate(core, asked.certificate, caller), application, asked);
    const declined =
      asked.type === 'refuse'
        ? asked
        : refusal(RETURN.unknownAccount, refused.field({ name: 'TAAccountID' }));
    return answerAt(tradingAccountOf(application), application, declined);
  };
}
