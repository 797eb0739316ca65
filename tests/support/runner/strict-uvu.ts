/** uvu, made to say what it would hide: a hook's error, a thrown non-Error, a suite that is never run. */
import { inspect } from 'node:util';
import * as uvu from 'uvu';

type Handler = uvu.Callback<any>;

const notRun = new Map<uvu.Test<any>, string>();

process.on('beforeExit', () => {
  for (const name of notRun.values()) {
    console.error(`"${name}" was never run: its suite needs .run() after it.`);
    process.exitCode = 1;
  }
  notRun.clear();
});

const throwingErrors =
  (handler: Handler): Handler =>
  async (context) => {
    try {
      await handler(context);
    } catch (thrown) {
      // uvu's report crashes, silently, on an error whose `details` is not text, as a LedgerError's is not.
      const printable = thrown instanceof Error && typeof Reflect.get(thrown, 'details') !== 'object';
      throw printable ? thrown : new Error(`Threw ${inspect(thrown)}`);
    }
  };

const loud = (addHook: (hook: Handler) => void) => (hook: Handler) =>
  addHook(async (context) => {
    try {
      await hook(context);
    } catch (thrown) {
      console.error('A hook failed:', thrown);
      throw thrown;
    }
  });

function strict(inner: uvu.Test<any>) {
  function add(name: string, handler: Handler) {
    notRun.set(inner, name);
    inner(name, throwingErrors(handler));
  }
  return Object.assign(add, {
    only: inner.only,
    skip(name?: string) {
      console.log(`# skipped: ${name}`);
      inner.skip();
    },
    before: Object.assign(loud(inner.before), { each: loud(inner.before.each) }),
    after: Object.assign(loud(inner.after), { each: loud(inner.after.each) }),
    run() {
      notRun.delete(inner);
      inner.run();
    },
  });
}

export const suite = (name?: string, context?: object) => strict(uvu.suite(name, context));
export const test = suite();
