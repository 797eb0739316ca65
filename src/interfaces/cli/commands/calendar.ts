import { defineCommand } from '../define.js';
import { say } from '../fund-wording.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { inWords } from '../voice.js';

export const command = defineCommand(
  'calendar',
  'List the weekdays on which the market is closed, by year',
  'calendar',
).action(async () => {
  const items = await withLedger((ledger) => everyItem((page) => ledger.calendar(page)));
  const years = items.map(({ year, closures, uncovered }) => {
    const [from, to] = [uncovered[0], uncovered.at(-1)];
    const closed = closures.length > 0 ? say.closed({ year, days: closures }) : say.neverClosed({ year });
    return [closed, ...(from && to ? [say.uncovered({ count: uncovered.length, from, to })] : [])];
  });
  print({ items }, () =>
    years.length > 0 ? years.map((lines) => lines.map(inWords).join('\n')) : say.noCalendar(),
  );
});
