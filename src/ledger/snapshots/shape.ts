import { version } from '../../process/package-info.js';

/** A digest of what a snapshot holds and how. tests/snapshots/shape.test.ts gives the new one when that changes. */
export const SHAPE = 'Y8izcGqNErJF4gWh';

/** Every checksum starts from this. Another release may fold the same events differently, though the shape be the same. */
export const FORMAT = `${version} ${SHAPE}`;
