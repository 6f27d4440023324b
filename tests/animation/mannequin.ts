// A skinned humanoid of 53 bones, with fingers, standing in a T. It is in glTF's axes: y up, facing +z, its left at +x.
import type { Node } from '@gltf-transform/core';
import { type Glb, glbOf } from '../models/glbs.ts';

type Point = [number, number, number];
/** Each bone's name, where it is, and how thick its limb is. Each hangs from the one before it. */
type Chain = [parent: string, ...bones: [name: string, at: Point, radius: number][]];

const SIDES_OF_A_LIMB = 12;
const RINGS = 5;

function chainsOf(side: string, x: number): Chain[] {
  const finger = (name: string, z: number, joints: string[]): Chain => [
    `${side}Hand`,
    ...joints.map((joint, i): Chain[1] => [side + name + joint, [x * (0.78 + 0.03 * i), 1.42, z], 0.009]),
  ];
  return [
    [
      'hips',
      [`${side}UpperLeg`, [x * 0.1, 0.92, 0], 0.075],
      [`${side}LowerLeg`, [x * 0.1, 0.5, 0], 0.055],
      [`${side}Foot`, [x * 0.1, 0.08, 0], 0.045],
      [`${side}Toes`, [x * 0.1, 0.03, 0.14], 0.03],
    ],
    [
      'upperChest',
      [`${side}Shoulder`, [x * 0.05, 1.42, 0], 0.05],
      [`${side}UpperArm`, [x * 0.19, 1.42, 0], 0.05],
      [`${side}LowerArm`, [x * 0.46, 1.42, 0], 0.04],
      [`${side}Hand`, [x * 0.7, 1.42, 0], 0.03],
    ],
    ...['Index', 'Middle', 'Ring', 'Little'].map((name, i) =>
      finger(name, 0.03 - 0.02 * i, ['Proximal', 'Intermediate', 'Distal']),
    ),
    finger('Thumb', 0.055, ['Metacarpal', 'Proximal', 'Distal']),
  ];
}

const CHAINS: Chain[] = [
  [
    'root',
    ['hips', [0, 0.95, 0], 0.14],
    ['spine', [0, 1.07, 0], 0.13],
    ['chest', [0, 1.2, 0], 0.15],
    ['upperChest', [0, 1.33, 0], 0.15],
    ['neck', [0, 1.48, 0], 0.05],
    ['head', [0, 1.57, 0], 0.1],
  ],
  ...chainsOf('left', 1),
  ...chainsOf('right', -1),
];

/** Adds the figure, and returns its bones by name. */
export function addMannequin(glb: Glb): Record<string, Node> {
  const bones: Record<string, Node> = { root: glb.node('root') };
  const places: Record<string, Point> = { root: [0, 0, 0] };
  const [positions, normals, joints, weights, indices]: number[][] = [[], [], [], [], []];
  for (const [top, ...chain] of CHAINS) {
    chain.forEach(([name, at, radius], i) => {
      const parent = chain[i - 1]?.[0] ?? top;
      const way = (from: Point, to: Point) => to.map((along, axis) => along - from[axis]) as Point;
      bones[name] = glb.node(name, bones[parent]).setTranslation(way(places[parent], at));
      places[name] = at;
      const limb = chain[i + 1]
        ? way(at, chain[i + 1][1])
        : way(places[parent], at).map((d) => d * (i === 5 ? 2.5 : 0.4));
      const long = limb.map(Math.abs).indexOf(Math.max(...limb.map(Math.abs)));
      const [own, above] = [name, parent].map((bone) => Object.keys(bones).indexOf(bone));
      const first = positions.length / 3;
      for (let ring = 0; ring < RINGS; ring++) {
        for (let side = 0; side < SIDES_OF_A_LIMB; side++) {
          const normal = [0, 0, 0];
          const angle = (2 * Math.PI * side * Math.sign(limb[long])) / SIDES_OF_A_LIMB;
          [normal[(long + 1) % 3], normal[(long + 2) % 3]] = [Math.cos(angle), Math.sin(angle)];
          const thickness = radius * [0.7, 1, 1, 0.9, 0.6][ring];
          positions.push(
            ...at.map((along, axis) => along + (limb[axis] * ring) / (RINGS - 1) + thickness * normal[axis]),
          );
          normals.push(...normal);
          joints.push(own, above, 0, 0);
          weights.push(...(ring === 0 && parent !== 'root' ? [0.5, 0.5] : [1, 0]), 0, 0);
          const [a, b] = [side, (side + 1) % SIDES_OF_A_LIMB].map((each) => first + ring * SIDES_OF_A_LIMB + each);
          if (ring > 0) indices.push(a - SIDES_OF_A_LIMB, b - SIDES_OF_A_LIMB, b, a - SIDES_OF_A_LIMB, b, a);
        }
      }
    });
  }
  const skin = glb.document.createSkin();
  for (const bone of Object.values(bones)) skin.addJoint(bone);
  const binds = Object.values(places).flatMap(([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]);
  const mesh = glb.mesh(
    {
      POSITION: ['VEC3', positions],
      NORMAL: ['VEC3', normals],
      JOINTS_0: ['VEC4', Uint8Array.from(joints)],
      WEIGHTS_0: ['VEC4', weights],
    },
    indices,
    glb.material([0.8, 0.5, 0.25, 1]),
  );
  glb
    .node('body')
    .setMesh(mesh)
    .setSkin(skin.setInverseBindMatrices(glb.accessor('MAT4', binds)));
  return bones;
}

/** With no clips of its own, so it plays the engine's. */
export const mannequin = () => glbOf(addMannequin);

/** With clips whose roots travel. */
export const acrobat = () =>
  glbOf((glb) => {
    const { root, hips } = addMannequin(glb);
    const travel = (name: string, node: Node, ...keys: [number, Point][]) =>
      glb.animate(name, node, 'translation', [[0, node.getTranslation()], ...keys]);
    travel('Lunge', root, [0.2, [0, 0, 0]], [0.5, [0, 0, 2.5]], [1, [0, 0, 3]]);
    travel('Sidestep', hips, [0.25, [0.7, 0.8, 0]], [0.5, [1.25, 0.95, 0]]);
    travel('Mount', root, [1, [0, 1.6, 0.6]], [1.2, [0, 1.6, 1.4]]);
    travel('Nod', hips, [0.5, [0, 0.9, 0]], [1, [0, 0.95, 0]]);
  });
