import type { ROOFING } from '../paint/finishes.ts';
import type { Finish } from '../paint/materials.ts';
import type { ColorName } from '../paint/swatches.ts';
import type { RoomUse } from './uses.ts';

/** From floor to floor. */
export const STOREY_METERS = 3.5;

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
