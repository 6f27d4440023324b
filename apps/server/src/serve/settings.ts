import { Refusal } from '@portalspace/world';
import { Option } from 'commander';
import { z } from 'zod';

const path = z.string().min(1, 'must not be empty');
const onOff = z.union([z.boolean(), z.stringbool()], 'must be true or false').default(false);
const port = z
  .string()
  .regex(/^\d+$/, 'must be a number from 0 to 65535')
  .transform(Number)
  .pipe(z.number().max(65535, 'must be a number from 0 to 65535'));

/** Every setting of `serve`. Each is the flag `--name` and the environment variable `PORTALSPACE_NAME`. */
const settings = {
  port: { value: 'number', help: 'the port to listen on; 0 picks a free one', schema: port.prefault('8080') },
  host: {
    value: 'address',
    help: 'the address to listen on; 0.0.0.0 lets other machines in',
    schema: path.default('127.0.0.1'),
  },
  data: { value: 'dir', help: 'where the server keeps its files', schema: path.default('./data') },
  plugins: { value: 'dir', help: 'the folder of plugins', schema: path.default('./plugins') },
  dats: { value: 'dir', help: 'serve these dats instead of the bundled world', schema: path.optional() },
  invite: {
    value: 'code',
    help: 'let in only those who have this code',
    schema: path.max(128, 'must be at most 128 characters').optional(),
  },
  public: { help: 'let anyone in, even with --dats', schema: onOff },
  spawn: { value: 'place', help: 'where new players start', schema: path.optional() },
  bare: { help: 'leave out the built-in plugins', schema: onOff },
} satisfies Record<string, { value?: string; help: string; schema: z.ZodType }>;

export type Settings = { [Name in keyof typeof settings]: z.output<(typeof settings)[Name]['schema']> };

const variableOf = (name: string): string => `PORTALSPACE_${name.toUpperCase()}`;

export function settingOptions(): Option[] {
  return Object.entries(settings).map(([name, setting]) => {
    const fallback = 'value' in setting ? setting.schema.parse(undefined) : undefined;
    const flags = 'value' in setting ? `--${name} <${setting.value}>` : `--${name}`;
    return new Option(flags, fallback === undefined ? setting.help : `${setting.help} (default: ${fallback})`);
  });
}

/** A flag wins over the environment, in which an empty value means unset. */
export function resolveSettings(flags: Record<string, unknown>, env: NodeJS.ProcessEnv): Settings {
  const entries = Object.entries(settings).map(([name, { schema }]) => {
    const given = flags[name] ?? (env[variableOf(name)]?.trim() || undefined);
    const parsed = schema.safeParse(given);
    if (parsed.success) return [name, parsed.data];
    throw new Refusal(
      `${name in flags ? `--${name}` : variableOf(name)} ${parsed.error.issues[0].message}, not ${JSON.stringify(given)}.`,
    );
  });
  const resolved = Object.fromEntries(entries) as Settings;
  if (!resolved.public || resolved.invite === undefined) return resolved;
  if ('public' in flags === 'invite' in flags)
    throw new Refusal('--invite and --public contradict each other. Give one of them.');
  return 'public' in flags ? { ...resolved, invite: undefined } : { ...resolved, public: false };
}
