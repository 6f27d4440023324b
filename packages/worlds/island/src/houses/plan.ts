import type { ROOFING } from '@portalspace/kit/paint/finishes';
import type { Finish } from '@portalspace/kit/paint/materials';
import type { ColorName } from '@portalspace/kit/paint/swatches';
import type { RoomUse } from './uses.ts';

/** A main room, which has the stairs, and perhaps a smaller one to its east. */
export type Storey = [main: RoomUse] | [main: RoomUse, side: RoomUse];

/** A house stands centred on the origin, with its front to the north. */
export interface HousePlan {
  /** West to east. Stairs need a main room of 9 m, and a side room takes 5 m more. */
  width: number;
  depth: number;
  storeys: Storey[];
  cellar?: RoomUse;
  /** Each storey's outside. Plaster is half-timbered. */
  walls: Finish[];
  roofing: keyof typeof ROOFING;
  /** The roof's gable faces the front, and not the sides. */
  gabled?: boolean;
  belfry?: boolean;
  shutters: ColorName;
  /** The colour of the emblem on a hanging sign. */
  sign?: ColorName;
}
