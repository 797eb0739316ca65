import { cpus } from 'node:os';
import { stopServices } from './baselines.js';
import { SECONDS } from './load.js';
import { heading } from './report.js';
import { wholeLog } from './sections/audit.js';
import { consolePages } from './sections/console.js';
import { besideDirectSql, overHttp } from './sections/conversions.js';
import { confirmation } from './sections/day-end.js';
import { productionStack, restoreIntoEventStore } from './sections/eventstore.js';
import { exchangeFile } from './sections/exchange.js';
import { everyFeature } from './sections/features.js';
import {
  agedLedger,
  decadeOfDays,
  largeLedger,
  longHistory,
  restartOnEventStore,
} from './sections/history.js';
import { everyHolder } from './sections/holders.js';
import { largeImports } from './sections/imports.js';
import { tablesInMysql } from './sections/mysql.js';
import { overload } from './sections/overload.js';
import { longAccount, oldLedger } from './sections/past.js';
import { watchlist } from './sections/watchlist.js';

const SECTIONS: Record<string, [title: string, run: () => Promise<void>]> = {
  http: ['Conversions over HTTP, 64 connections, until the tables are current', overHttp],
  sql: ['Beside a direct-SQL implementation', besideDirectSql],
  mysql: ['Tables in MySQL', tablesInMysql],
  eventstore: ['EventStoreDB, MySQL and Redis', productionStack],
  restore: ['From the embedded log to EventStoreDB', restoreIntoEventStore],
  history: ['A long history', longHistory],
  aged: ['1,000,000 earlier trades', agedLedger],
  decade: ['2,500 fixed dealing days of 1,000 funds', decadeOfDays],
  books: ['The books and verify, after 1,000,000 trades', oldLedger],
  past: ["A long account's past, and trading beside long work", longAccount],
  restart: ['1,000,000 earlier trades, on EventStoreDB, MySQL and Redis', restartOnEventStore],
  confirm: ['The confirmation run, until the tables are current', confirmation],
  holders: ['A dividend, a split and a carry, from the CLI, start-up included', everyHolder],
  exchange: ["A distributor's file, from the CLI, start-up included", exchangeFile],
  watchlist: ['The watch list', watchlist],
  overload: ['Overload', overload],
  features: ['Every feature', everyFeature],
  imports: ['Large imports, through a running server', largeImports],
  audit: ['The whole log', wholeLog],
  large: ['1,000,000 accounts, and a year of daily NAVs for 1,000 funds', largeLedger],
  console: ['Each page in a browser, from navigation until its figures show', consolePages],
};

/** Those that build no large ledger, and so take minutes in all. */
const DEFAULT = ['http', 'sql', 'mysql', 'eventstore', 'restore', 'history'];

const asked = process.argv.slice(2);
const names = asked.includes('all') ? Object.keys(SECTIONS) : asked.length > 0 ? asked : DEFAULT;
if (!names.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run bench -- [all | ${Object.keys(SECTIONS).join(' ')}]`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, ${SECONDS} s for each rate`);
try {
  for (const name of names) {
    const [title, run] = SECTIONS[name]!;
    heading(`${name}: ${title}`);
    await run();
  }
} finally {
  await stopServices();
}
