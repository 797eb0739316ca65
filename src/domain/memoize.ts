const MAX_ENTRIES = 20_000;

/** Keeps the results of a pure function that every trade calls with the same few values. */
export function memoize<Input extends string | number, Output>(
  compute: (input: Input) => Output,
): (input: Input) => Output {
  const results = new Map<Input, Output>();
  return (input) => {
    let result = results.get(input);
    if (result === undefined) {
      if (results.size >= MAX_ENTRIES) results.clear();
      results.set(input, (result = compute(input)));
    }
    return result;
  };
}
