/**
 * Text that stands for one kind of thing. Plain text, as a caller or a store gives it, passes for any of them,
 * but the compiler refuses one kind where another is due: shares for money, say, or a lot's id for a fund's.
 */
export type Text<Kind extends string> = string & { readonly kind?: Kind };

/** Two places. */
export type Shares = Text<'shares'>;
/** Yuan, to two places. */
export type Money = Text<'money'>;
/** Yuan for a share, to four places. */
export type Nav = Text<'nav'>;
/** A fraction, such as a fee's rate or a ratio, to at least four places. */
export type Rate = Text<'rate'>;

export type CustomerId = Text<'customer'>;
export type ProductId = Text<'product'>;
export type DistributorId = Text<'distributor'>;
export type LotId = Text<'lot'>;
export type GroupId = Text<'group'>;

/** The registrar's own counter. It always exists, and has whatever names no distributor. */
export const DIRECT: DistributorId = 'direct';
