import { DIRECT, type DistributorId, type ProductId } from '../units.js';

/** Which of a customer's holdings is meant. */
export interface Place {
  readonly productId: ProductId;
  readonly distributorId: DistributorId;
}

/** Stored events leave `direct` out. */
export function placeOf(named: {
  readonly product_id: ProductId;
  readonly distributor_id?: DistributorId | undefined;
}): Place {
  return { productId: named.product_id, distributorId: named.distributor_id ?? DIRECT };
}

export function unlessDirect(distributorId: DistributorId): DistributorId | undefined {
  return distributorId === DIRECT ? undefined : distributorId;
}

export function positionKey({ productId, distributorId }: Place): string {
  return distributorId === DIRECT ? productId : `${productId} ${distributorId}`;
}
