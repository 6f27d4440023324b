import type { FieldValues, PluginContext } from 'portalspace';

const ROLES = ['player', 'builder', 'moderator', 'admin'] as const;

const role = (usual: (typeof ROLES)[number], what: string) =>
  ({ type: 'choice', of: ROLES, default: usual, help: `The lowest role that may ${what}` }) as const;

/** Going anywhere would skip any game, so by default a player goes only where they or a friend have walked. */
export const settings = {
  teleport: role('builder', 'go anywhere, with /tp or from the map'),
  recall: role('player', 'go back to their bookmarks'),
  summon: role('player', 'ask a friend over'),
  summonUnasked: role('moderator', 'bring someone without asking'),
  seePlayers: role('player', 'see other players on the world map'),
  setTime: role('admin', 'set the time of day'),
};

type PluginSettings = Readonly<Record<string, object | false>>;

/** `plugin-settings` for a game that lists its `worlds`: its players get the travel commands only if it says so. */
export function gamePluginSettings(given: PluginSettings = {}): PluginSettings {
  return { ...given, travel: given.travel !== false && { recall: 'builder', summon: 'builder', ...given.travel } };
}

export type Context = PluginContext<FieldValues<typeof settings>>;
