import { z } from 'zod';

// Each schema reads text, as a flag, a variable and the file all give it. A message follows the setting's name.

export const text = z.string('must be a single value').min(1, 'must not be empty');

export const onOff = z.union([z.boolean(), z.stringbool()], 'must be true or false').default(false);

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const problem = `must be a whole number from ${min} to ${max}`;
  return z
    .string(problem)
    .regex(/^\d+$/, problem)
    .transform(Number)
    .pipe(z.number(problem).min(min, problem).max(max, problem));
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice, string> {
  return text.toLowerCase().pipe(z.enum(choices, `must be one of ${choices.join(', ')}`));
}

function isBareWebAddress(address: string): boolean {
  return /^https?:\/\/[^/]/i.test(address) && URL.canParse(address) && !/[?#@\s]/.test(address);
}

/** Ends in a slash, so that links can be made relative to it. */
export const webAddress = text
  .refine(isBareWebAddress, 'must be an address such as https://example.org/world/')
  .transform((address) => new URL(address).href.replace(/\/*$/, '/'));

function isBrokerAddress(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return (
    /^(nats|tls):$/.test(url?.protocol ?? '') &&
    url!.hostname !== '' &&
    /^\/?$/.test(url!.pathname + url!.search + url!.hash)
  );
}

/** Commas separate the servers of one NATS cluster. A password may have one too. */
export const brokerAddresses = text
  .transform((given) => given.split(/,(?=\s*\w+:\/\/)/).map((address) => address.trim()))
  .refine(
    (addresses) => addresses.every(isBrokerAddress),
    'must be an address such as nats://USER:PASSWORD@HOST:4222, with any of / ? # % in the password percent-encoded',
  );

const network = z.union([z.enum(['loopback', 'uniquelocal']), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
const NETWORKS_PROBLEM = 'must list addresses such as 10.0.0.2, ranges such as 10.0.0.0/8, loopback or uniquelocal';

/** A range of length 0 would let anyone claim any address. */
const isNetwork = (entry: string): boolean => network.safeParse(entry).success && !entry.endsWith('/0');

export const networks = z
  .union([z.string(), z.array(z.string())], NETWORKS_PROBLEM)
  .transform((given) =>
    String(given)
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine((entries) => entries.length > 0 && entries.every(isNetwork), NETWORKS_PROBLEM);
