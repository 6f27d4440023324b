import { birch, bush, cherry, maple, oak, roseBush } from '@portalspace/kit/flora/trees';
import { bluebells, daisies, haystack, poppies, tussock } from '@portalspace/kit/flora/undergrowth';
import { repeat } from '@portalspace/kit/maths';
import { barrel, crates, pew, sacks } from '@portalspace/kit/props/furniture';
import { lampPost } from '@portalspace/kit/props/lamps';
import { windmill } from '../props/landmarks.ts';
import { gravestone } from '../props/relics.ts';
import {
  buntingSquare,
  cart,
  flowerStall,
  fruitStall,
  planter,
  potteryStall,
  signpost,
  vegetableBed,
  well,
} from '../props/street.ts';
import { put, type Stand } from '@portalspace/kit/rooms/room';
import { allRound, fenceLine, house, quarterTurned, type SitePlan } from './site-plan.ts';

/** It leaves the square's north-west corner northwards. The other three are its copies, so the town is a pinwheel. */
const STREET: Stand[] = [
  [-12, 12],
  [-12, 36],
  [-12, 60],
];

/** The lines north to south and west to east through the spawn point are kept clear from one side of the square to the other. */
export const TOWN: SitePlan = {
  offset: [0, 0],
  levelMeters: 60,
  farmed: true,
  streets: repeat(4, (quarters) =>
    STREET.map((stand) => quarterTurned(stand, quarters).slice(0, 2) as [number, number]),
  ),
  places: { town: [0, -2], well: [-5.5, 3.5], windmill: [-42, 36, 330] },
  structures: [
    house('inn', [1, 21.5, 180]),
    house('bakery', [15.5, 22, 180]),
    house('hall', [21.5, 0, 270]),
    house('apothecary', [21.5, -14, 270]),
    house('smithy', [0, -22.5, 0]),
    house('shop', [-14, -22.5, 0]),
    house('chapel', [-24, -1, 90]),
    house('townhouse', [-21, 12.5, 90]),
    house('weavers', [-21.5, 27, 90]),
    house('thatchedCottage', [-3, 38, 270], 'cottage'),
    house('stoneCottage', [31, 21.5, 180], 'masons'),
    house('yellowCottage', [40, 3, 0], 'gardeners'),
    house('longhouse', [21.5, -34, 270]),
    house('barn', [-38, -23.5, 0]),
  ],
  objects: [
    ...put(well, [-5.5, 6, 20]),
    ...put(planter, [-3, 13.5], [-5, -12.5], [4.5, -8.5], [13.8, 3]),
    ...put(buntingSquare, [0, 0]),
    ...put(fruitStall, [8.2, 6.5, 215]),
    ...put(potteryStall, [11.5, -6, 280]),
    ...put(flowerStall, [-11.5, -6.5, 80]),
    ...put(cart, [7.5, -12, 60], [-31, -17.5, 290]),
    ...put(windmill, [-46, 44, 150]),
    ...put(
      lampPost,
      [-6.5, 14],
      [10, 15],
      [14.5, 7],
      [14.5, -7.5],
      [6.5, -15],
      [-8, -15],
      [-14.5, 5.5],
      ...allRound([-8, 31], [-16, 46]),
    ),
    ...put(signpost, ...allRound([-7.5, 56])),
    ...put(pew, [-9.5, 3.5, 90], [-5, -10.4, 0], [6.2, 15.8, 180]),
    ...put(barrel, [7.9, 15.8], [8.8, 15.7], [-5.5, -17.8], [10.6, 5.6], [-32.6, -19]),
    ...put(crates, [12.3, -8.8, 70], [-10.5, -17.3], [3, -17.8]),
    ...put(sacks, [18.6, 16.8], [-41, 40, 40], [5.7, 7.8, 30]),
    ...put(cherry, [-5, -12.5], [-28, 19], [29, -9], [44, 20], [6, 34]),
    ...put(oak, [14, 37], [-34, 10], [37, -20], [-3, -37], [-24, 50], [52, -8], [-52, -30], [32, 42]),
    ...put(birch, [-24, -20], [25, 30], [4, 50], [46, -32], [-48, 2], [22, -50], [-20, -44], [51, 26]),
    ...put(maple, [-34, 26], [2, -50], [50, 50], [-44, -48]),
    ...put(
      roseBush,
      [-7.6, 16.4],
      [10, 17.5],
      [16.6, -8.2],
      [-16.5, 5.6],
      [-8.3, -18.6],
      [-7, 32],
      [26, 17],
      [34.5, 6],
      [17, -25.5],
    ),
    ...put(bush, ...allRound([-18, 38], [-6, 46], [-18.5, 54], [22, 29], [-30, 33])),
    ...put(daisies, ...allRound([-17, 34], [-6, 29], [10, 44], [-26, 40])),
    ...put(poppies, ...allRound([-6.5, 50], [-19, 43], [24, 38])),
    ...put(bluebells, [-16.5, -5], [16.2, 4], [-4, -17], ...allRound([2, 30], [-38, 20])),
    ...put(tussock, ...allRound([-16.5, 21], [-7.5, 43], [-17, 50], [18, 46], [40, 36])),
    ...put(gravestone, [-34, -3, 90], [-34.5, 0, 85], [-37, -1.5, 95], [-37.5, 2, 90], [-34, 3, 92]),
    ...put(vegetableBed, [4, 40], [4, 43], [39, -5], [43, -5], [29, -36, 90], [-14, -31]),
    ...put(haystack, [-47, -22], [-49, -18.5], [-54, 36]),
    ...allRound([-7.2, 44, 270], [-17, 48, 270]).flatMap((stand) => fenceLine(stand, 2)),
  ],
};
