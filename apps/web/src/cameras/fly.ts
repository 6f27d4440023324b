import { type CollisionSpace, isSealed, locate, trackCell } from '@portalspace/physics';
import { clamp, landblockOfCell, outdoorCellAt, type Point, type Position } from '@portalspace/world';
import type { Intent } from '../input/intent.ts';
import { type Aim, type Camera, pointAhead, type Shot, turnAim } from './camera.ts';

const SPEED = { first: 12, min: 1, max: 200, perNotch: 1.25, fastFactor: 4 }; // metres a second

function flown(from: Point, aim: Aim, { forward, strafe, rise }: Intent, meters: number): Point {
  const stride = meters / Math.max(1, Math.hypot(forward, strafe, rise));
  const ahead = pointAhead(from, aim, forward * stride);
  const aside = pointAhead(ahead, { heading: aim.heading + 90, pitch: 0 }, strafe * stride);
  return { ...aside, z: aside.z + rise * stride };
}

function cellAfter(space: CollisionSpace, from: Position, to: Point): number {
  // Tracking follows doors and windows; locating notices a way in or out through a wall.
  const cell = locate(space, to, trackCell(space, from, to));
  // A dungeon may lie under another landblock. A camera that left through its wall could never find it again.
  const strayed = isSealed(space, from.cell) && landblockOfCell(cell) !== landblockOfCell(from.cell);
  return strayed ? from.cell : cell;
}

/** Goes anywhere, through walls too. Without a cell, it finds its own once the place has loaded. */
export function createFlyCamera(start: Point & { cell?: number }, startAim: Aim): Camera {
  const aim = { ...startAim };
  let eye: Position = { ...start, cell: start.cell ?? outdoorCellAt(start.x, start.y) };
  let located = start.cell !== undefined;
  let speed = SPEED.first;
  return {
    mode: 'fly',
    aim,
    look: (right, up) => turnAim(aim, right, up),
    zoom(notches) {
      speed = clamp(speed / SPEED.perNotch ** notches, SPEED.min, SPEED.max);
    },
    update({ space, spaceReady }, intent, seconds): Shot {
      if (intent.forward || intent.strafe || intent.rise) {
        const to = flown(eye, aim, intent, speed * (intent.fast ? SPEED.fastFactor : 1) * seconds);
        eye = { ...to, cell: cellAfter(space, eye, to) };
      } else if (!located && spaceReady) {
        eye = { ...eye, cell: locate(space, eye) };
        located = true;
      }
      return { eye, aim: { ...aim }, hidesAvatar: false };
    },
  };
}
