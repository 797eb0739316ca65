import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startProgram, versionOf } from './program.js';

export const ROOT_PASSWORD = 'only-for-tests';

const CACHE = fileURLToPath(new URL('../../../node_modules/.cache/mysql', import.meta.url));
const BASE = ['--no-defaults', ...(process.getuid?.() === 0 ? ['--user=root'] : [])];

/** Quick to start. A commit survives `kill -9`, though not a power cut. */
const LIGHT = [
  '--skip-log-bin',
  '--performance-schema=OFF',
  '--innodb-buffer-pool-size=128M',
  '--max-connections=1000',
  '--innodb-redo-log-capacity=16M',
  '--innodb-log-buffer-size=2M',
  '--innodb-doublewrite=OFF',
  '--innodb-flush-method=nosync',
  '--innodb-use-native-aio=OFF',
  // Threads that spin while they wait would take the processor from the tests.
  '--innodb-log-writer-threads=OFF',
  '--innodb-sync-spin-loops=0',
  '--innodb-log-spin-cpu-pct-hwm=0',
  '--innodb-log-wait-for-flush-spin-hwm=0',
  // Tests make and drop many small tables, for which files, statistics, threads and large buffers only cost time.
  '--innodb-file-per-table=OFF',
  '--innodb-stats-persistent=OFF',
  '--innodb-buffer-pool-load-at-startup=OFF',
  '--innodb-read-io-threads=1',
  '--innodb-write-io-threads=1',
  '--innodb-ddl-threads=1',
  '--innodb-parallel-read-threads=1',
  '--innodb-ddl-buffer-size=64K',
];

/** MySQL's own defaults, which sync the redo log and the binary log at each commit, and room for the data. */
const DURABLE = ['--innodb-buffer-pool-size=1G', '--innodb-redo-log-capacity=1G'];

export interface MysqldOptions {
  /** Run as in production, for benchmarks. */
  readonly durable?: boolean;
  readonly args?: readonly string[];
  /** Options that the data folder must also be initialised with. */
  readonly initialArgs?: readonly string[];
}

export async function startMysqld({ durable = false, args = [], initialArgs = [] }: MysqldOptions) {
  const version = versionOf('mysqld');
  if (version === undefined || version.includes('MariaDB')) return undefined;
  return startProgram({
    name: 'mysqld',
    ready: /mysqld: ready for connections/,
    async prepare({ folder, port, logFile }) {
      await cp(await initialisedFolder(version, initialArgs), join(folder, 'data'), { recursive: true });
      return [
        ...BASE,
        ...(durable ? DURABLE : LIGHT),
        `--datadir=${join(folder, 'data')}`,
        `--tmpdir=${folder}`,
        `--log-error=${logFile}`,
        '--socket=mysql.sock',
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        '--mysqlx=OFF',
        ...initialArgs,
        ...args,
      ];
    },
  });
}

/** Initialising takes many seconds and copying does not, so each version is initialised once. */
async function initialisedFolder(version: string, initialArgs: readonly string[]) {
  const cached = join(
    CACHE,
    createHash('sha256')
      .update([version, ...initialArgs].join())
      .digest('hex')
      .slice(0, 16),
  );
  if (existsSync(cached)) return cached;
  await mkdir(CACHE, { recursive: true });
  const scratch = await mkdtemp(`${cached}-`);
  const [data, script] = [join(scratch, 'data'), join(scratch, 'init.sql')];
  try {
    await writeFile(script, `ALTER USER root@localhost IDENTIFIED BY '${ROOT_PASSWORD}';\n`);
    const args = [...BASE, ...LIGHT, '--initialize-insecure', `--datadir=${data}`, `--init-file=${script}`];
    await promisify(execFile)('mysqld', [...args, ...initialArgs]);
    await rename(data, cached);
  } catch (error) {
    // Another test file may have got there first.
    if (!existsSync(cached)) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return cached;
}
