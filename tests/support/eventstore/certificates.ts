import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { tempFolder } from '../temp-folder.js';
import { REAL_EVENTSTORE } from './server.js';

/** An RSA key takes far longer to make, and the double does not need one. */
const KEY = REAL_EVENTSTORE ? 'rsa:2048' : 'ec -pkeyopt ec_paramgen_curve:prime256v1';

/** A private authority, and a node's certificate with the name and uses that the server demands. */
export function newCertificates() {
  const [roots, folder] = [tempFolder(), tempFolder()];
  const [authority, key, certificate] = [
    join(roots, 'ca.crt'),
    join(folder, 'node.key'),
    join(folder, 'node.crt'),
  ];
  const issue = (name: string, ...more: string[]) =>
    execFileSync(
      'openssl',
      [...`req -x509 -newkey ${KEY} -nodes -days 1 -subj /CN=${name}`.split(' '), ...more],
      {
        cwd: folder,
        stdio: 'pipe',
      },
    );
  const extensions = [
    'basicConstraints=critical,CA:FALSE',
    'keyUsage=digitalSignature,keyEncipherment',
    'extendedKeyUsage=serverAuth,clientAuth',
    'subjectAltName=DNS:localhost,IP:127.0.0.1',
  ].flatMap((extension) => ['-addext', extension]);
  issue('authority', '-keyout', 'ca.key', '-out', authority);
  issue(
    'eventstoredb-node',
    '-CA',
    authority,
    '-CAkey',
    'ca.key',
    '-keyout',
    key,
    '-out',
    certificate,
    ...extensions,
  );
  return { authority, key, certificate };
}
