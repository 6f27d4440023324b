import { buildDungeon } from '../dungeon/dungeon.ts';
import { birch, bush, maple, pine } from '@portalspace/kit/flora/trees';
import { bluebells, toadstools, tussock } from '@portalspace/kit/flora/undergrowth';
import { brazier } from '@portalspace/kit/props/lamps';
import { archway, brokenColumn, brokenTower, column, gravestone, lowWall, rubble, tallWall } from '../props/relics.ts';
import { put } from '@portalspace/kit/rooms/room';
import { allRound, type SitePlan } from './site-plan.ts';

/** A fallen keep. The way down is through the tomb in its court, and the dungeon lies wholly under its level ground. */
export const RUIN: SitePlan = {
  offset: [-2, 1],
  levelMeters: 36,
  farmed: false,
  streets: [
    [
      [-12, -12],
      [12, -12],
      [12, -36],
    ],
  ],
  places: { ruin: [12, -31, 345] },
  structures: [{ build: buildDungeon, stand: [0, 0, 180] }],
  objects: [
    ...put(archway, [12, -22], [-22, 2, 90]),
    ...put(brokenTower, [-21, 20, 150], [23, 19, 200]),
    ...put(tallWall, [20, -22], [-4, 21, 180], [-22, 10.2, 90], [23, -10, 270], [-18, -22, 180], [12, 21]),
    ...put(lowWall, [4, -22], [-7, -22], [-22, -12, 90], [23, 6, 90], [-12.5, 21]),
    ...put(column, [-6, -7.5], [-5, -17], [6, -7.5], [-11, 2], [11, 8]),
    ...put(brokenColumn, [5, -17, 200], [-11, -5, 100], [11, 1], [-11, 9, 250]),
    ...put(brazier, [-2.8, -7.5], [2.8, -7.5]),
    ...put(rubble, ...allRound([-12, 19], [19, 14], [7, 24]), [16, -25], [-3, -14]),
    ...put(gravestone, [-15, -17, 170], [-17.5, -16, 185], [-18, -8, 180], [-12.5, -18, 195]),
    ...put(maple, [15, 12], [-30, -28]),
    ...put(birch, [-15, 13], [29, -27]),
    ...put(pine, [-8, 31], [31, 8], [-31, -8], ...allRound([30, 32])),
    ...put(bush, ...allRound([-16, 23], [19.5, 19])),
    ...put(bluebells, ...allRound([-8, 14], [16, 5])),
    ...put(tussock, ...allRound([-6, 8], [3, 19], [18, 25])),
    ...put(toadstools, [6, -4], [-18, -18]),
  ],
};
