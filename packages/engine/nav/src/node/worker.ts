import { callParent } from '@portalspace/common/node';
import type { Surveyor } from '../pathfinder.ts';
import { startPlanning } from '../planning.ts';

const parent = callParent<{ survey: Surveyor }>(
  startPlanning((square): ReturnType<Surveyor> => parent.survey(square)),
  { isBatched: true },
);
