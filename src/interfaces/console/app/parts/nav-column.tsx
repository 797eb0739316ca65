import { figure } from '../lib/format.js';
import { t } from '../lib/language.js';
import type { Column } from './table.js';

/** A NAV above its date. */
export function navColumn(): Column<{ readonly nav: string | null; readonly nav_date: string | null }> {
  return [
    t('NAV', '净值'),
    (it) => (
      <>
        {figure(it.nav)}
        <small>{it.nav_date}</small>
      </>
    ),
    'figure',
  ];
}
