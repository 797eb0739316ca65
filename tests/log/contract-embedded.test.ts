import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { eventLogContract } from './contract.js';
import { scratchFile } from './events.js';

const base = scratchFile();

eventLogContract('embedded', {
  open: (prefix) => openEmbeddedLog(`${base}.${prefix}`),
  stop: async () => {},
}).run();
