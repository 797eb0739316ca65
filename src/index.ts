export { createLedger } from './create-ledger.js';
export { createRouter } from './http/create-router.js';

export type { OnError, RiskFailure } from './announce.js';
export type { AgentType, AuthContext, Identity, Role } from './auth/context.js';
export type { Ledger, LedgerOptions } from './create-ledger.js';
export type { Quote } from './domain/account/quote.js';
export type { TradeInput } from './domain/account/requests.js';
export type { GroupResult } from './domain/account/result.js';
export type { HoldingView, LotView } from './domain/account/views.js';
export type { ErrorCode, LedgerError } from './domain/errors.js';
export type { HostContext } from './auth/host.js';
export type { LedgerRouter, RouterOptions } from './http/create-router.js';
export type { ImportRequest } from './imports/importer.js';
export type { ImportReport } from './imports/schemas.js';
export type { Caller } from './ledger/caller.js';
export type { TradeAnswer } from './ledger/trading.js';
export type { Logger } from './runtime/logger.js';
export type { Page } from './runtime/paging.js';
