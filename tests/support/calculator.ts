import assert from 'node:assert/strict';

// Follows a printed worked sheet as a reader would, in whole-number fractions and with none of the product's arithmetic.

type Fraction = readonly [top: bigint, bottom: bigint];

const FIGURE = /\d{4}-\d\d-\d\d|-?\d+(?:\.\d+)?/g;
const TOKEN = new RegExp(`${FIGURE.source}|max|\\S`, 'g');
const LINE = /^(.+?)(?:: |：)(?:(.+) = )?(-?[\d.]+|\d{4}-\d\d-\d\d)(?:(?:, |，)(.+))?$/;

/** The numbers of the formulas themselves. */
const CONSTANTS = ['0', '1', '10000'];

function fractionOf(figure: string): Fraction {
  if (figure.indexOf('-', 1) > 0) return [BigInt(Date.parse(figure) / 86_400_000), 1n];
  return [BigInt(figure.replace('.', '')), 10n ** BigInt(figure.split('.')[1]?.length ?? 0)];
}

const OPERATIONS: Record<string, (left: Fraction, right: Fraction) => Fraction> = {
  '+': ([a, b], [c, d]) => [a * d + c * b, b * d],
  '−': ([a, b], [c, d]) => [a * d - c * b, b * d],
  '×': ([a, b], [c, d]) => [a * c, b * d],
  '÷': ([a, b], [c, d]) => (c < 0n ? [-a * d, b * -c] : [a * d, b * c]),
};

function evaluate(formula: string): Fraction {
  const tokens = formula.match(TOKEN)!;
  const pass = (token: string) => assert.equal(tokens.shift(), token, formula);
  const chain = (signs: string[], next: () => Fraction) => () => {
    let value = next();
    while (signs.includes(tokens[0]!)) value = OPERATIONS[tokens.shift()!]!(value, next());
    return value;
  };
  const total = chain(['+', '−'], chain(['×', '÷'], single));
  function single(): Fraction {
    const token = tokens.shift()!;
    if (token !== 'max' && token !== '(') return fractionOf(token);
    if (token === 'max') ['(', '0', ','].forEach(pass);
    const inner = total();
    pass(')');
    return token === 'max' && inner[0] < 0n ? [0n, 1n] : inner;
  }
  const value = total();
  assert.deepEqual(tokens, [], formula);
  return value;
}

function rounded([top, bottom]: Fraction, instruction: string): Fraction {
  const scale = 10n ** BigInt(/\d/.exec(instruction)![0]);
  const isCut = /cut|截位/.test(instruction);
  assert.ok(isCut || /half up|四舍五入/.test(instruction), instruction);
  const half = isCut ? 0n : top < 0n ? -bottom : bottom;
  return [(2n * top * scale + half) / (2n * bottom), scale];
}

/** Works out every sum in the sheet's sections, from figures that stand above it. Gives each line's label and value. */
export function followSheet(sections: string): [label: string, value: string][] {
  const known = new Set(CONSTANTS);
  const figures: [string, string][] = [];
  for (const line of sections.split('\n').map((text) => text.trim())) {
    const [, label, formula, value, rounding] = LINE.exec(line) ?? [];
    if (label === undefined || value === undefined) {
      assert.doesNotMatch(line, /[=×÷]/, `This sum cannot be read: ${line}`);
      continue;
    }
    if (formula) {
      for (const operand of formula.match(FIGURE)!)
        assert.ok(known.has(operand), `${operand} is not above "${line}" in\n${sections}`);
      const exact = evaluate(formula);
      const [got, printed] = [rounding ? rounded(exact, rounding) : exact, fractionOf(value)];
      assert.ok(got[0] * printed[1] === printed[0] * got[1], `"${line}" does not work out in\n${sections}`);
    }
    // A lot's date stands in its label.
    for (const figure of [value, ...(label.match(/\d{4}-\d\d-\d\d/g) ?? [])]) known.add(figure);
    figures.push([label, value]);
  }
  return figures;
}
