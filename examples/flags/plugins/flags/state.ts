import type { Place } from 'portalspace';

export type Team = 'red' | 'blue';

export const TEAMS = {
  red: { name: 'Red', color: '#ff6a5f', model: 'bundled:villager-red', rival: 'blue' },
  blue: { name: 'Blue', color: '#5aa2ff', model: 'bundled:villager', rival: 'red' },
} as const;
export const BOTH: Team[] = ['red', 'blue'];

export interface Member {
  name: string;
  team: Team;
  captures: number;
  tags: number;
}

/** A flag with neither is at home. */
export interface FlagState {
  /** A player's id. */
  carrier?: number;
  dropped?: { at: Place; secondsAgo: number };
}

/** All that a match has to remember. It is plain data, so a new version of the plugin can go on from it. */
export interface Match {
  phase: 'warm-up' | 'playing' | 'over';
  /** Of the phase. */
  secondsLeft: number;
  /** By player's id. Those who have left stay, so that their captures count. */
  members: Map<number, Member>;
  flags: Record<Team, FlagState>;
}

export const scoreOf = ({ members }: Match, team: Team): number =>
  [...members.values()].reduce((sum, member) => sum + (member.team === team ? member.captures : 0), 0);

export function winnerOf(match: Match): Team | undefined {
  return BOTH.find((team) => scoreOf(match, team) > scoreOf(match, TEAMS[team].rival));
}
