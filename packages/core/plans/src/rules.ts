// Checks of plain data, which the server, plugins and the page's editor all run. Each says what a value must be.

export type Rule = (value: unknown) => string | undefined;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const rule =
  (expected: string, accepts: (value: unknown) => boolean): Rule =>
  (value) =>
    accepts(value) ? undefined : expected;

export const number = (min: number, max: number): Rule =>
  rule(`a number from ${min} to ${max}`, (value) => typeof value === 'number' && value >= min && value <= max);
export const integer = (min: number, max: number): Rule =>
  rule(`a whole number from ${min} to ${max}`, (value) => Number.isInteger(value) && !number(min, max)(value));
export const oneOf = (...options: string[]): Rule =>
  rule(`one of ${options.join(', ')}`, (value) => options.includes(value as string));
export const boolean = rule('true or false', (value) => typeof value === 'boolean');
export const matching = (pattern: RegExp, expected: string): Rule =>
  rule(expected, (value) => typeof value === 'string' && pattern.test(value));
export const color = matching(/^#(?:[\da-f]{3}){1,2}$/i, 'a colour such as #b85a3a');
export const materialName = matching(/^[a-z][a-z\d-]{0,39}$/, 'a name of up to 40 small letters, digits and hyphens');

export const list =
  (lengthMax: number, each?: Rule): Rule =>
  (value) => {
    if (!Array.isArray(value) || value.length < 1 || value.length > lengthMax) return `a list of 1 to ${lengthMax}`;
    const expected = each && Array.from(value, each).find(Boolean);
    return expected && `a list in which each is ${expected}`;
  };

/** The first fault of an object, as the end of a sentence. A field that is not `required` may be left out. */
export function faultInFields(value: unknown, rules: Record<string, Rule>, required: string[]): string | undefined {
  if (!isRecord(value)) return `it must be an object with ${required.join(' and ')}`;
  for (const key of new Set([...required, ...Object.keys(value)])) {
    if (value[key] === undefined && !required.includes(key)) continue;
    if (!Object.hasOwn(rules, key))
      return `${JSON.stringify(key.slice(0, 40))} is not one of its keys, which are ${Object.keys(rules).join(', ')}`;
    const expected = rules[key](value[key]);
    if (expected) return `${key} must be ${expected}`;
  }
  return undefined;
}
