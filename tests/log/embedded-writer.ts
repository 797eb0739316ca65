// A second process for embedded.test.ts. For each file named to it, opens it and adds events to one stream.
import { randomUUID } from 'node:crypto';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';

export interface Job {
  readonly file: string;
  readonly appends: number;
  readonly padding?: number;
}

process.on('message', async ({ file, appends, padding = 0 }: Job) => {
  const log = await openEmbeddedLog(file);
  const stored: string[] = [];
  let failure: string | undefined;
  while (stored.length < appends && !failure) {
    const revision = (await log.head())?.revision ?? -1;
    const event = { id: randomUUID(), type: 'Noted', metadata: '{}', data: `"${'x'.repeat(padding)}"` };
    const { status } = await log.append('shared', revision, [event]);
    if (status === 'stored') stored.push(event.id);
    else if (status !== 'conflict') failure = status;
  }
  await log.close();
  process.send!({ stored, failure });
});
process.send!('ready');
