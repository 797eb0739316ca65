/** Preloaded into each test file: from here on, `import … from 'uvu'` gives strict-uvu.ts. */
import { register } from 'node:module';

const strict = new URL('./strict-uvu.ts', import.meta.url).href;
const hooks = `export const resolve = (name, context, next) =>
  next(name === 'uvu' && context.parentURL !== ${JSON.stringify(strict)} ? ${JSON.stringify(strict)} : name, context);`;

register(`data:text/javascript,${encodeURIComponent(hooks)}`);
