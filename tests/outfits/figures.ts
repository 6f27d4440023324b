// A humanoid of boxes, with a head of a known size, as a .glb or as a VRM.
import { type Glb, glbOf, withJson } from '../models/glbs.ts';

type Row = [bone: string, parent: string, offset: number[], size: number[], middle: number[]];

/** glTF's +x is the figure's left. It makes a T, and is 1.7 m tall. */
const ROWS: Row[] = [
  ['hips', '', [0, 0.9, 0], [0.3, 0.15, 0.2], [0, 0, 0]],
  ['spine', 'hips', [0, 0.1, 0], [0.34, 0.4, 0.2], [0, 0.2, 0]],
  ['head', 'spine', [0, 0.47, 0], [0.23, 0.23, 0.23], [0, 0.115, 0]],
  ...(['left', 'right'] as const).flatMap((side): Row[] => {
    const x = side === 'left' ? 1 : -1;
    return [
      [`${side}UpperLeg`, 'hips', [0.1 * x, 0, 0], [0.12, 0.42, 0.12], [0, -0.21, 0]],
      [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.42, 0], [0.1, 0.42, 0.1], [0, -0.21, 0]],
      [`${side}Foot`, `${side}LowerLeg`, [0, -0.42, 0], [0.1, 0.06, 0.22], [0, -0.03, 0.05]],
      [`${side}UpperArm`, 'spine', [0.2 * x, 0.36, 0], [0.28, 0.08, 0.08], [0.14 * x, 0, 0]],
      [`${side}LowerArm`, `${side}UpperArm`, [0.28 * x, 0, 0], [0.26, 0.07, 0.07], [0.13 * x, 0, 0]],
      [`${side}Hand`, `${side}LowerArm`, [0.26 * x, 0, 0], [0.12, 0.04, 0.08], [0.06 * x, 0, 0]],
    ];
  }),
];

export function boxOf(glb: Glb, size: number[], middle: number[], rgb: number[]) {
  const corners = Array.from({ length: 8 }, (_, i) =>
    size.map((side, axis) => middle[axis] + side * (((i >> axis) & 1) - 0.5)),
  );
  const quads = ['0231', '4576', '0154', '2673', '0462', '1375'];
  const indices = quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((at) => Number(quad[at])));
  return glb.mesh({ POSITION: ['VEC3', corners.flat()] }, indices, glb.material([...rgb, 1]).setMetallicFactor(0));
}

/** With `only`, the other bones have no box, as in a garment. `more` adds to it, given the bones. */
export function figureOf({
  rgb = [0, 1, 0],
  scale = 1,
  only = undefined as RegExp | undefined,
  grow = 1,
  more = (_glb: Glb, _bones) => {},
} = {}) {
  return glbOf((glb) => {
    const bones = new Map();
    const root = glb.node('armature').setScale([scale, scale, scale]);
    for (const [name, parent, offset, size, middle] of ROWS) {
      const bone = glb.node(name, bones.get(parent) ?? root).setTranslation(offset as never);
      if (only?.test(name) ?? true)
        bone.setMesh(
          boxOf(
            glb,
            size.map((side) => side * grow),
            middle,
            rgb,
          ),
        );
      bones.set(name, bone);
    }
    more(glb, bones);
  });
}

export const FREE = { avatarPermission: 'everyone', allowRedistribution: true };

/** `meta` is as in VRM 1.0, or with `early`, as in 0.x. */
export async function vrmOf(meta: object, { early = false, change = (_json) => {}, ...options } = {} as any) {
  return withJson(await figureOf(options), (json) => {
    const nodeOf = (bone: string) => json.nodes.findIndex(({ name }) => name === bone);
    const listed = ROWS.map(([bone]) => ({ bone, node: nodeOf(bone) }));
    const humanBones = Object.fromEntries(listed.map(({ bone, node }) => [bone, { node }]));
    const licenseUrl = 'https://vrm.dev/licenses/1.0/';
    json.extensions = early
      ? { VRM: { specVersion: '0.0', meta, humanoid: { humanBones: listed } } }
      : {
          VRMC_vrm: {
            specVersion: '1.0',
            meta: { name: 'Boxy', authors: ['Ada'], licenseUrl, ...meta },
            humanoid: { humanBones },
          },
        };
    json.extensionsUsed = Object.keys(json.extensions);
    change(json);
  });
}
