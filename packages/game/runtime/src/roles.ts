/** Lowest first. */
export const ROLES = ['player', 'builder', 'moderator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** The lowest role that has each permission. A role's name is a permission too, and only admins have any other. */
const LOWEST_ROLES = new Map<string, Role>([
  ...ROLES.map((role) => [role, role] as const),
  ['chat', 'player'],
  ['build', 'builder'],
  ['moderate', 'moderator'],
  ['invite', 'moderator'],
]);

export const outranks = (role: Role, other: Role): boolean => ROLES.indexOf(role) > ROLES.indexOf(other);

export function roleCan(role: Role, permission: string): boolean {
  return !outranks(LOWEST_ROLES.get(permission) ?? 'admin', role);
}
