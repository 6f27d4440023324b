import { bookcase, painting, pew, pottedPlant } from '@portalspace/kit/props/furniture';
import { brazier } from '@portalspace/kit/props/lamps';
import type { Furnishing } from '@portalspace/kit/rooms/furnish';
import { put } from '@portalspace/kit/rooms/room';
import { FURNISHINGS } from '@portalspace/kit/rooms/uses';
import { altar } from '../props/relics.ts';

export const USES = {
  ...FURNISHINGS,
  chapel: {
    fixed: [
      ...put(altar, [0, -5.4]),
      ...put(brazier, [-2.4, -5.4], [2.4, -5.4]),
      ...[-2, 0.2, 2.4].flatMap((y) => put(pew, [-2.4, y, 180], [2.4, y, 180])),
    ],
    walls: [bookcase, pottedPlant, pottedPlant, painting],
  },
} satisfies Record<string, Furnishing>;

export type RoomUse = keyof typeof USES;
