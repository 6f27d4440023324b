// What a sandboxed script may do, and how much of it. An operator changes that under `sandbox` in the script's settings.
import { z } from 'zod';
import { check } from './checks.ts';

/** The key among a script's settings that is the host's. */
export const RIGHTS_KEY = 'sandbox';

/** Each completes "A script may not …". What `isSafeInCart` reaches no further than the cart's own game. */
export const GRANTS = {
  chat: { lets: "read players' chat", isSafeInCart: true },
  kick: { lets: 'turn players away', isSafeInCart: true },
  impersonate: { lets: "speak under a player's name, or change what they say", isSafeInCart: false },
  routes: { lets: 'open routes', isSafeInCart: false },
  pictures: { lets: 'have the server draw pictures', isSafeInCart: false },
  commands: { lets: "have players run commands that are not its own, or take over the server's", isSafeInCart: false },
  replace: { lets: 'take the place of a built-in plugin', isSafeInCart: false },
} as const;

export type Grant = keyof typeof GRANTS;

const GRANT_NAMES = Object.keys(GRANTS) as Grant[];
const limit = (usual: number, min: number, max: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(min).max(max).default(usual);

const limitsSchema = z.strictObject({
  /** For each tick. */
  fuel: limit(5_000_000, 10_000, 100_000_000),
  memoryMiB: limit(16, 1, 256),
  entities: limit(2000, 0, 28_000),
  hudKeys: limit(500, 0, 10_000),
  /** For a world's values, and again for the game's. */
  storageKiB: limit(4096, 0, 131_072),
  playerStorageKiB: limit(256, 0, 131_072),
});

const rightsSchema = z.strictObject({
  grants: z
    .preprocess((given) => (given === 'all' ? GRANT_NAMES : given), z.array(z.enum(GRANT_NAMES)).default([]))
    .transform((grants): ReadonlySet<Grant> => new Set(grants)),
  limits: limitsSchema.prefault({}),
});

export type Limits = z.output<typeof limitsSchema>;
export type Rights = z.output<typeof rightsSchema>;

/** Throws for what is no such setting. */
export const readRights = (given: unknown): Rights => check(rightsSchema, given ?? {}, RIGHTS_KEY);

export const describeGrant = (grant: Grant): string =>
  `A script may not ${GRANTS[grant].lets} without the grant "${grant}". ` +
  `The host gives it under the script's name in plugin-settings, as ${RIGHTS_KEY}: { grants: [${grant}] }.`;

export function assertGranted({ grants }: Rights, grant: Grant): void {
  if (!grants.has(grant)) throw new Error(describeGrant(grant));
}

/** Keeps count of what a script's contexts hold. */
export interface Quota {
  readonly rights: Rights;
  /** The commands that it has now, and with which it hides no other. */
  readonly commands: Set<string>;
  /** Something is being kept for the call in progress, until the returned function is called. */
  hold(): () => void;
  /** Throws if these players have been sent too much of late. */
  send(to: readonly object[] | 'everyone', bytes: number): void;
}
