import { core } from './core/core.js';
import type { Projection } from './projection.js';
import { reference } from './reference/reference.js';
import { risk } from './risk/risk.js';

export const PROJECTIONS: readonly Projection[] = [core, reference, risk];
