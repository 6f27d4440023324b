import type { Area, Box, Square } from '@portalspace/mover';
import type { PathQuery } from '../pathfinder.ts';

/** The worker takes queries and changes strictly in order, so each side's answers need no ids. */
export type ToWorker =
  | { type: 'find'; query: PathQuery }
  | { type: 'forget'; box: Box }
  /** Answers `survey`. Without an area, the survey failed. */
  | { type: 'area'; area: Area | undefined };

export type FromWorker = { type: 'found'; corners: number[] | undefined } | { type: 'survey'; square: Square };
