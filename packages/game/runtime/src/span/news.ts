import type { Letter } from '@portalspace/plugin-api';
import type { SavedPlayer, SavedValue } from '../saving/storage.ts';

/** A player whom one node has let go, for a world on another. */
export interface Departure {
  ticket: string;
  playerId: number;
  /** For one whose link has dropped: how long their avatar still waits. */
  lingerTicks?: number;
}

/** What a commit tells the other nodes. They hear it only if the commit succeeds, and in the order of all commits. */
export interface News {
  /** The rows of the game's list of players. */
  players: SavedPlayer[];
  /** Of plugins for the whole game, and of the registry. */
  values: SavedValue[];
  /** The players whose own values have changed. */
  changed: number[];
  /** The keys of players whose accounts are gone. */
  forgotten: string[];
  /** For instances. Those for lasting worlds wait in the registry. */
  letters: { letter: Letter; ids: string[] }[];
  departures: Departure[];
  /** The tickets of travellers who have been seated. */
  arrivals: string[];
  /** Nodes that want the game's values, and cannot reach their keeper. */
  borrowers: string[];
}

export const noNews = (): News => ({
  players: [],
  values: [],
  changed: [],
  forgotten: [],
  letters: [],
  departures: [],
  arrivals: [],
  borrowers: [],
});

export function encodeNews(news: News): string | undefined {
  const parts = Object.entries(news).filter(([, list]) => (list as unknown[]).length > 0);
  return parts.length > 0 ? JSON.stringify(Object.fromEntries(parts)) : undefined;
}

export const decodeNews = (json: string): News => ({ ...noNews(), ...(JSON.parse(json) as Partial<News>) });
