import { Failure } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import type { ErrorCode } from '../../errors.js';
import type { TradeType } from '../trade/requests.js';

/** The return codes of JR/T 0017 that the ledger gives. */
export const RETURN = {
  success: '0000',
  insufficientShares: '0001',
  accountFrozen: '0002',
  unknownAccount: '0009',
  badCertificate: '0100',
  badBusinessCode: '0103',
  noName: '0106',
  badCertificateType: '0108',
  badNumber: '0139',
  badFund: '0200',
  badDate: '0201',
  badShares: '0206',
  badAmount: '0207',
  badDiscount: '0216',
  badTargetFund: '0223',
  badTargetDistributor: '0306',
  overLimit: '0307',
  accountClosed: '0308',
  purchaseTooSmall: '0309',
  distributorCannotSell: '0327',
  redemptionTooSmall: '0341',
  badCancel: '0345',
  duplicate: '0354',
  cannotClose: '0362',
  cannotConvertIn: '0368',
  cannotConvertOut: '0369',
  purchasesStopped: '0381',
  redemptionsStopped: '0382',
  unknownFreeze: '0399',
  cancelled: '0409',
  deferred: '0410',
  other: '9999',
} as const;

type Codes = Partial<Record<ErrorCode, string>>;

const CODES: Codes = {
  CUSTOMER_NOT_FOUND: RETURN.unknownAccount,
  ACCOUNT_FROZEN: RETURN.accountFrozen,
  ACCOUNT_CLOSED: RETURN.accountClosed,
  PRODUCT_NOT_FOUND: RETURN.badFund,
  SAME_PRODUCT: RETURN.badTargetFund,
  CROSS_ENTITY_NOT_SUPPORTED: RETURN.badTargetFund,
  PRODUCT_NOT_SUBSCRIBABLE: RETURN.purchasesStopped,
  PRODUCT_NOT_REDEEMABLE: RETURN.redemptionsStopped,
  INSUFFICIENT_SHARES: RETURN.insufficientShares,
  BELOW_MIN_QTY: RETURN.redemptionTooSmall,
  PURCHASE_LIMIT_EXCEEDED: RETURN.overLimit,
  DAY_CLOSED: RETURN.badDate,
  DISTRIBUTOR_NOT_FOUND: RETURN.badTargetDistributor,
  IDEMPOTENCY_KEY_REUSED: RETURN.duplicate,
};

const CODES_BY_TRADE: Record<TradeType, Codes> = {
  subscribe: { BELOW_MIN_QTY: RETURN.purchaseTooSmall },
  redeem: {},
  convert: {
    PRODUCT_NOT_SUBSCRIBABLE: RETURN.cannotConvertIn,
    PRODUCT_NOT_REDEEMABLE: RETURN.cannotConvertOut,
  },
};

export function returnCodeOf(code: ErrorCode, tradeType?: TradeType): string {
  return (tradeType && CODES_BY_TRADE[tradeType][code]) ?? CODES[code] ?? RETURN.other;
}

/** A refusal that has a return code of its own. */
export class Declined extends Failure {
  constructor(
    readonly returnCode: string,
    reason: Message,
  ) {
    super(reason);
  }
}
