import { Option } from 'commander';
import type { Source } from '../../features/audit/schemas.js';

export interface Sourced {
  readonly source?: Source;
}

export function sourceOption(): Option {
  return new Option('--source <source>', 'with "log", add up the whole log and read no table').choices([
    'tables',
    'log',
  ]);
}
