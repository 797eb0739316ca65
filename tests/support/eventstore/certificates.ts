import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { tempFolder } from '../temp-folder.js';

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
      [...`req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${name}`.split(' '), ...more],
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
