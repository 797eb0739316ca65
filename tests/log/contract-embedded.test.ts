import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { eventLogContract } from './contract.js';
import { tempFile } from './events.js';

const base = tempFile();

eventLogContract('embedded', {
  open: (prefix) => openEmbeddedLog(`${base}.${prefix}`),
  stop: async () => {},
}).run();
