import type { Surveyor } from '@portalspace/nav';
import { startPlanning } from '@portalspace/nav/planning';
import { linkTo } from '../link.ts';

const game = linkTo<{ survey: Surveyor }>(
  self,
  startPlanning((square): ReturnType<Surveyor> => game.survey(square)),
);

// As an error, it reaches the game's worker, which ends this one.
addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
