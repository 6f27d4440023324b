import { birch, bush, cherry, maple, oak, pine, roseBush } from '@portalspace/kit/flora/trees';
import { bluebells, boulder, daisies, haystack, poppies, stump } from '@portalspace/kit/flora/undergrowth';
import { barrel, crates, pew, sacks } from '@portalspace/kit/props/furniture';
import { brazier, lampPost } from '@portalspace/kit/props/lamps';
import { windmill } from '../props/landmarks.ts';
import { cart, fruitStall, signpost, vegetableBed, well } from '../props/street.ts';
import { put } from '@portalspace/kit/rooms/room';
import { fenceLine, house, type SitePlan } from './site-plan.ts';

/** One lane, open at both ends. */
const LANE: SitePlan['streets'] = [
  [
    [-12, -12],
    [-36, -12],
  ],
  [
    [12, -12],
    [36, -12],
  ],
];

export const FARM_HAMLET: SitePlan = {
  offset: [-3, -1],
  levelMeters: 36,
  farmed: true,
  streets: LANE,
  places: { millbrook: [0, -12] },
  structures: [
    house('longhouse', [-12, -2, 180], 'millbrook-farm'),
    house('thatchedCottage', [11, -3, 180], 'millbrook-cottage'),
    house('barn', [-8, -24, 0], 'millbrook-barn'),
    house('yellowCottage', [9, -21.5, 0], 'millbrook-millers'),
  ],
  objects: [
    ...put(windmill, [2, 22, 180]),
    ...put(well, [0.5, -3]),
    ...put(lampPost, [-3, -7.8], [17, -16.2], [-22, -16.2]),
    ...put(signpost, [28, -7.5], [-28, -7.5]),
    ...put(cart, [-17, -21, 20]),
    ...put(fruitStall, [21, -5.5, 180]),
    ...put(haystack, [-19, -28], [-23, -24], [-10, 18]),
    ...put(sacks, [5, 17], [-2.6, -19.5, 90]),
    ...put(vegetableBed, [10, 5], [14, 5], [10, 8], [14, 8], [18, -23, 90]),
    ...put(oak, [-26, 6], [27, -27]),
    ...put(cherry, [22, 12], [28, 18], [20, 22], [-18, 14]),
    ...put(roseBush, [5.5, -6.5], [15, -17.5]),
    ...put(poppies, [-6, 10], [24, -19], [-25, -5], [0, -30]),
    ...fenceLine([6, 11], 3),
    ...fenceLine([-34, -17], 2),
  ],
};

export const WOOD_HAMLET: SitePlan = {
  offset: [3, 0],
  levelMeters: 36,
  farmed: false,
  streets: LANE,
  places: { fernside: [0, -12] },
  structures: [
    house('stoneCottage', [-12, -2, 180], 'fernside-foresters'),
    house('weavers', [1, 3, 180], 'fernside-weavers'),
    house('thatchedCottage', [14, -3, 180], 'fernside-cottage'),
    house('longhouse', [2, -22.5, 0], 'fernside-lodge'),
  ],
  objects: [
    ...put(brazier, [1, -6]),
    ...put(pew, [-2, -5.5, 90], [4, -5.5, 270]),
    ...put(lampPost, [-6, -7.8], [11, -16.2], [22, -7.8]),
    ...put(signpost, [28, -16.5], [-28, -16.5]),
    ...put(barrel, [8.6, -5], [-6.2, -19.5]),
    ...put(crates, [10.5, -21, 90]),
    ...put(stump, [-14, -21], [-18, -25], [17, -24]),
    ...put(boulder, [-22, 8], [24, 6]),
    ...put(pine, [-24, 0], [-16, 14], [10, 17], [26, -26], [-26, -28], [-4, 26], [30, 24]),
    ...put(maple, [22, 12], [-12, -30]),
    ...put(birch, [-8, 10], [24, -2], [-28, 22], [12, -32]),
    ...put(bush, [-18, -6], [19.5, -6], [-8, -18]),
    ...put(bluebells, [-22, -19], [9, 6], [18, -19], [-3, 14]),
    ...put(daisies, [-21, -5], [6, -3]),
  ],
};
