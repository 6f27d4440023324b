import { z } from 'zod';

/** Players read these too, as the answer to a command's bad argument. */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'it is missing';
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'expected a whole number';
  if (issue.origin !== 'number' || !issue.inclusive) return undefined;
  if (issue.code === 'too_small') return `expected at least ${issue.minimum}`;
  return issue.code === 'too_big' ? `expected at most ${issue.maximum}` : undefined;
};

function isEntityAt(value: unknown, path: PropertyKey[]): boolean {
  const part = path.reduce((parent, key) => Reflect.get(Object(parent) as object, key), value);
  return typeof part === 'object' && part !== null && 'kind' in part && 'position' in part;
}

/** Throws an error that names the part at fault. It never repeats a value, which could be a secret. */
export function check<Output>(schema: Pick<z.ZodType<Output>, 'safeParse'>, value: unknown, what: string): Output {
  const parsed = schema.safeParse(value, { error: wording });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const isEntityForPoint = path.at(-1) === 'x' && isEntityAt(value, path.slice(0, -1));
  const fault = isEntityForPoint ? 'an entity has none. Give its position' : message.replace(/^Invalid input: /, '');
  throw new TypeError(`${[what, ...path.map(String)].join('.')}: ${fault}`);
}

/** Plugins in plain JavaScript may pass anything. */
export function checkFunction<Code>(code: Code, what: string): Code {
  if (typeof code === 'function') return code;
  throw new TypeError(`${what} must be a function.`);
}

/** Nothing checks a plugin's types as it loads, and a misspelt `permission` would open a command to everyone. */
export function checkMembers(definition: object, known: readonly string[], what: string): void {
  const unknown = Object.keys(definition).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new TypeError(`${what}: there is no "${unknown}". The keys are ${known.join(', ')}.`);
}

export function checkKey(key: { kind: string; name: string }, kind: string, maker: string): string {
  if (key?.kind === kind && typeof key.name === 'string') return key.name;
  const advice = key === undefined ? " It is undefined: the rules' keys are imported from portalspace/plugins." : '';
  throw new TypeError(`That is not a key from ${maker}.${advice}`);
}

export const handler = z.custom<(...parts: never[]) => unknown>(
  (value) => typeof value === 'function',
  'expected a function',
);

export const seconds = z.number().min(0);
