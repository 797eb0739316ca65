import { createRequire } from 'node:module';

export const { name, version, description } = createRequire(import.meta.url)('#package.json') as Readonly<
  Record<'name' | 'version' | 'description', string>
>;
