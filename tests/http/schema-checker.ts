import { Ajv2020 } from 'ajv/dist/2020.js';
import * as assert from 'uvu/assert';

/** Asserts that values fit schemas of the OpenAPI document. Each schema, and each component, is compiled once. */
export function schemaChecker(components: object) {
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  ajv.addSchema({ components }, 'api');
  const known = new Map<string, object>();
  return (schema: object, value: unknown, what: string) => {
    const text = JSON.stringify(schema).replaceAll('"#/components/', '"api#/components/');
    if (!known.has(text)) known.set(text, JSON.parse(text));
    assert.ok(ajv.validate(known.get(text)!, value), `${ajv.errorsText()} in ${what}`);
  };
}
