// Where on a figure things are held and worn. What is made for the bundled figure then sits right on any humanoid.
import { partFrameOf, type Playback, poseParts, withAncestors } from '@portalspace/animation';
import type { Actor } from '@portalspace/frame';
import {
  add,
  applyTransform,
  combineRotations,
  type HumanBone,
  type Humanoid,
  humanParentOf,
  inverseRotation,
  magnitude,
  MATRIX_FLOATS,
  multiplyMatrices,
  NO_ROTATION,
  type Quat,
  type Rig,
  rotate,
  subtract,
  times,
  type Transform,
  type Vec3,
} from '@portalspace/space';
import { type MeshedModel, VERTEX_BYTES, VERTEX_LAYOUT } from '@portalspace/space/scene';

/** A place in a part's frame, and how large things are there. */
interface Socket extends Transform {
  part: number;
  scale: number;
}

type Figure = MeshedModel & { rig: { humanoid: Humanoid } };

/** The bundled figure's measures, in metres. The crown is where a hat rests, and the hair rises above it. */
const BUNDLED = { neck: 1.335, radius: 1, crown: 0.37, hairAbove: 0.08, hairWidth: 0.46 };
/** The middle of the back is this share of the way from the hips to the head, and things hang this far behind it. */
const BACK = { share: 0.55, gap: 0.04, band: 0.17 };
/** From an arm that hangs to one that is held out. */
const RAISED: Record<string, Quat> = {
  left: { w: Math.SQRT1_2, x: 0, y: Math.SQRT1_2, z: 0 },
  right: { w: Math.SQRT1_2, x: 0, y: -Math.SQRT1_2, z: 0 },
};
const ARM_BONE = /^(left|right)(?:\w+Arm|Hand|Thumb|Index|Middle|Ring|Little)/;
const GRIP_NODE = /slot|socket|grip/i;
const ORIGIN: Vec3 = [0, 0, 0];

export const atRest = ({ rest }: Rig): Playback => ({ motion: 'idle', seconds: 0, pose: rest });
const restingFrame = (rig: Rig, part: number): Transform => partFrameOf(rig, atRest(rig), part)!;

/** Where the vertices are at rest, of those that these parts move most. */
function verticesOf({ rig, levels: [{ mesh, joints }] }: MeshedModel, parts: readonly (number | undefined)[]): Vec3[] {
  const placed = joints.map(({ part, bind }) => {
    if (!parts.includes(part)) return undefined;
    const at = part * MATRIX_FLOATS;
    const matrix = poseParts(rig, atRest(rig), withAncestors(rig, [part])).slice(at, at + MATRIX_FLOATS);
    if (bind) multiplyMatrices(matrix, 0, matrix.slice(), 0, bind);
    return matrix;
  });
  const view = new DataView(mesh.vertices.buffer, mesh.vertices.byteOffset);
  return [...new Set(mesh.indices)].flatMap((vertex) => {
    const at = vertex * VERTEX_BYTES;
    const m = placed[view.getUint8(at + VERTEX_LAYOUT.surface.offset + 3)];
    if (!m) return [];
    const [x, y, z] = [0, 4, 8].map((offset) => view.getFloat32(at + VERTEX_LAYOUT.position.offset + offset, true));
    return [[0, 4, 8].map((row) => m[row] * x + m[row + 1] * y + m[row + 2] * z + m[row + 3]) as Vec3];
  });
}

function boxOf(points: Vec3[]): { low: Vec3; high: Vec3; middle: Vec3 } {
  const end = (pick: typeof Math.min): Vec3 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])], points[0] ?? ORIGIN);
  const [low, high] = [end(Math.min), end(Math.max)];
  return { low, high, middle: times(add(low, high), 0.5) };
}

/** A bone as it is when the figure stands with its arms hanging: x is to its right, y ahead and z up. */
class Stood {
  readonly part: number;
  /** From the part's own axes. */
  readonly rotation: Quat;
  readonly #figure: Figure;
  readonly #frame: Transform;

  constructor(figure: Figure, bone: HumanBone) {
    const { bones, tPose } = figure.rig.humanoid;
    this.#figure = figure;
    this.part = bones[bone]!;
    this.rotation = combineRotations(
      inverseRotation(tPose[bone]!),
      RAISED[ARM_BONE.exec(bone)?.[1] ?? ''] ?? NO_ROTATION,
    );
    const { origin, rotation } = restingFrame(figure.rig, this.part);
    this.#frame = { origin, rotation: combineRotations(rotation, this.rotation) };
  }

  /** Where a part's joint is from here. */
  jointOf(part: number): Vec3 {
    return this.#seen(restingFrame(this.#figure.rig, part).origin);
  }

  verticesOf(...parts: (number | undefined)[]): Vec3[] {
    return verticesOf(this.#figure, parts).map((point) => this.#seen(point));
  }

  socketAt(point: Vec3, scale: number): Socket {
    return { part: this.part, origin: rotate(this.rotation, point), rotation: this.rotation, scale };
  }

  #seen(point: Vec3): Vec3 {
    return rotate(inverseRotation(this.#frame.rotation), subtract(point, this.#frame.origin));
  }
}

/** A node that the artist made for it, else just inside the knuckles, else the middle of the hand. */
function gripOf({ nodes = [], rig }: Figure, hand: Stood, side: 'left' | 'right'): Vec3 {
  const isOnHand = (part: number): boolean => withAncestors(rig, [part]).includes(hand.part);
  const made = nodes.findIndex(({ name }, part) => GRIP_NODE.test(name) && isOnHand(part));
  if (made >= 0) return hand.jointOf(made);
  const knuckle = rig.humanoid.bones[`${side}MiddleProximal`];
  if (knuckle === undefined) return boxOf(hand.verticesOf(hand.part)).middle;
  const reach = hand.jointOf(knuckle);
  return add(times(reach, 0.9), [(side === 'left' ? 0.25 : -0.25) * magnitude(reach), 0, 0]);
}

/** Only the top third counts, which leaves out ears, a nose and a beard. Nor does hair that swings. */
function crownOf({ rig, levels: [{ joints }] }: Figure, head: Stood, size: number): Socket {
  const swinging = new Set(rig.springs?.map(({ part }) => part));
  const isSkull = (line: number[]): boolean => line.includes(head.part) && !line.some((part) => swinging.has(part));
  const points = head.verticesOf(...joints.flatMap(({ part }) => (isSkull(withAncestors(rig, [part])) ? part : [])));
  const top = boxOf(points).high[2];
  const { low, high, middle } = boxOf(points.filter(([, , z]) => z > (2 * top) / 3));
  const scale = (high[0] - low[0] + high[1] - low[1]) / 2 / BUNDLED.hairWidth;
  if (!(scale > 0)) return head.socketAt([0, 0, BUNDLED.crown * size], size);
  return head.socketAt([middle[0], middle[1], top - BUNDLED.hairAbove * scale], scale);
}

/** Behind whatever the back carries already, such as a pack or a cape. */
function backOf({ rig }: Figure, chest: Stood, size: number): Socket {
  const { hips, spine, chest: middle, upperChest, head } = rig.humanoid.bones;
  const z = (1 - BACK.share) * chest.jointOf(hips!)[2] + BACK.share * chest.jointOf(head!)[2];
  const isNear = ([across, , up]: Vec3): boolean => Math.max(Math.abs(across), Math.abs(up - z)) < BACK.band * size;
  const { low } = boxOf(chest.verticesOf(spine, middle, upperChest).filter(isNear));
  return chest.socketAt([0, low[1] - BACK.gap * size, z], size);
}

function findSocket(figure: Figure, name: string, isBundled: boolean): Socket | undefined {
  const { bones, hipMeters } = figure.rig.humanoid;
  const wanted = ({ crown: 'head', back: 'chest' }[name] ?? name) as HumanBone;
  const bone = bones[wanted] === undefined ? humanParentOf(wanted, bones) : wanted;
  if (!bone) return undefined;
  const stood = new Stood(figure, bone);
  const size = (hipMeters + magnitude(new Stood(figure, 'hips').jointOf(bones.head!))) / BUNDLED.neck;
  if (name === 'back') return backOf(figure, stood, size);
  if (isBundled) return stood.socketAt([0, 0, name === 'crown' ? BUNDLED.crown * size : 0], size);
  if (name === 'crown') return crownOf(figure, stood, size);
  const isHand = bone === 'leftHand' || bone === 'rightHand';
  return stood.socketAt(isHand ? gripOf(figure, stood, bone === 'leftHand' ? 'left' : 'right') : ORIGIN, size);
}

/** For a creature that has hands and is no humanoid. At rest, a blade points ahead. */
function findGrip({ rig, radius }: MeshedModel, name: string): Socket | undefined {
  const grip = rig.grips?.[name];
  const rotation = grip && inverseRotation(restingFrame(rig, grip.part).rotation);
  return rotation && { ...grip, rotation, scale: radius / BUNDLED.radius };
}

const socketsByModel = new WeakMap<MeshedModel, Map<string, Socket | undefined>>();

/**
 * Where something is that the figure has at a bone, at its `crown` or on its `back`. `offset` is in the bundled figure's
 * metres. A figure that is no humanoid has only its `grips`.
 */
export function placeAtSocket(
  { model, playback, position, rotation, scale }: Actor,
  modelName: string,
  name: string,
  offset = ORIGIN,
): Pick<Actor, 'position' | 'rotation' | 'scale'> | undefined {
  if (!socketsByModel.has(model)) socketsByModel.set(model, new Map());
  const sockets = socketsByModel.get(model)!;
  if (!sockets.has(name)) {
    const isBundled = modelName.startsWith('bundled:');
    sockets.set(name, model.rig.humanoid ? findSocket(model as Figure, name, isBundled) : findGrip(model, name));
  }
  const socket = sockets.get(name);
  const frame = socket && partFrameOf(model.rig, playback, socket.part);
  if (!socket || !frame) return undefined;
  const within = applyTransform(frame, applyTransform(socket, times(offset, socket.scale)));
  const [east, north, up] = rotate(rotation, times(within, scale));
  return {
    position: { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell },
    rotation: [frame.rotation, socket.rotation].reduce(combineRotations, rotation),
    scale: scale * socket.scale,
  };
}
