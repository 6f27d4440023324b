// Writes the models of examples/taxi: `npx tsx scripts/examples/taxi.ts`. Here x is right, y ahead and z up.
import { Document, type Material, NodeIO, type Primitive } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { cross, normalize, subtract } from '../../packages/core/space/src/index.ts';
import { linear, type Triple } from './boxes.ts';

const PLUGINS = 'examples/taxi/plugins';
const SIDES = [-1, 1];
const [WHITE, YELLOW, BLACK, GLASS, STEEL, SEAT] = [0xffffff, 0xffc412, 0x1d1e22, 0x2c3a4a, 0xc9ccd2, 0x8a3b2c];
const [LAMP, RED] = [0xfff3c4, 0xe8281e];

/** It is convex, and counter-clockwise from outside. */
interface Face {
  corners: Triple[];
  color: number;
  /** Given for what shines by its own light: how opaque each corner is. */
  opacities?: number[];
}

/** Joins convex rings, each of which is counter-clockwise as seen from the next. */
function loft(color: number, ...rings: Triple[][]): Face[] {
  const sides = rings.slice(1).flatMap((upper, at) =>
    upper.map((_, i): Triple[] => {
      const [lower, next] = [rings[at], (i + 1) % upper.length];
      return [lower[i], lower[next], upper[next], upper[i]];
    }),
  );
  return [rings[0].toReversed(), ...sides, rings.at(-1)!].map((corners) => ({ corners, color }));
}

/** A level rectangle. */
const ring = (x: number, half: number, back: number, front: number, z: number): Triple[] => [
  [x - half, back, z],
  [x + half, back, z],
  [x + half, front, z],
  [x - half, front, z],
];

/** Centred on x and y, and standing on z. */
const block = (color: number, [x, y, z]: Triple, [width, depth, height]: Triple): Face[] =>
  loft(color, ...[z, z + height].map((level) => ring(x, width / 2, y - depth / 2, y + depth / 2, level)));

/** Its axis runs along x. */
const disc = (color: number, [x, y, z]: Triple, radius: number, width: number): Face[] =>
  loft(
    color,
    ...SIDES.map((side) =>
      Array.from({ length: 14 }, (_, i): Triple => {
        const angle = (i * Math.PI) / 7;
        return [x + (side * width) / 2, y + radius * Math.cos(angle), z + radius * Math.sin(angle)];
      }),
    ),
  );

/** Sections of a y, half a width, a bottom and a top, from the back to the front, with their corners cut. */
const shell = (color: number, ...sections: [number, number, number, number][]): Face[] =>
  loft(
    color,
    ...sections.map(([y, half, bottom, top]): Triple[] => [
      [0.06 - half, y, bottom],
      [-half, y, bottom + 0.08],
      [-half, y, top - 0.12],
      [0.13 - half, y, top],
      [half - 0.13, y, top],
      [half, y, top - 0.12],
      [half, y, bottom + 0.08],
      [half - 0.06, y, bottom],
    ]),
  );

const shining = (faces: Face[]): Face[] => faces.map((face) => ({ ...face, opacities: face.corners.map(() => 1) }));

const wheel = (at: Triple): Face[] => [...disc(BLACK, at, 0.37, 0.26), ...disc(STEEL, at, 0.2, 0.28)];
const WHEELS = [1.35, -1.3].flatMap((y) => SIDES.map((side): Triple => [0.8 * side, y, 0.37]));

const lamps = (color: number, y: number): Face[] =>
  shining(SIDES.flatMap((side) => block(color, [0.54 * side, y, 0.6], [0.3, 0.06, 0.15])));

const body = (color: number): Face[] => [
  ...shell(
    color,
    [-2.12, 0.78, 0.38, 0.86],
    [-1.9, 0.88, 0.28, 0.98],
    [0.95, 0.88, 0.28, 1],
    [1.85, 0.86, 0.28, 0.92],
    [2.12, 0.76, 0.38, 0.8],
  ),
  ...SIDES.flatMap((end) => block(STEEL, [0, 2.1 * end, 0.34], [1.72, 0.2, 0.14])),
  ...block(BLACK, [0, 2.12, 0.54], [0.66, 0.04, 0.2]),
  ...block(WHITE, [0, -2.12, 0.56], [0.44, 0.04, 0.14]),
  ...WHEELS.flatMap(([x, y]) => disc(BLACK, [0.94 * x, y, 0.44], 0.43, 0.27)),
];

/** A roof on pillars, each of which is a y at its foot and a y at its top. */
function cabin(color: number, top: number, pillars: [number, number][], hasGlass: boolean): Face[] {
  const [[back, roofBack], [front, roofFront]] = [pillars[0], pillars.at(-1)!];
  const roof = (inset: number, z: number): Triple[] =>
    ring(0, 0.7 - inset, roofBack - 0.08 + inset, roofFront + 0.08 - inset, z);
  return [
    ...(hasGlass ? loft(GLASS, ring(0, 0.75, back, front, 0.95), ring(0, 0.66, roofBack, roofFront, top)) : []),
    ...loft(color, roof(0, top), roof(0, top + 0.04), roof(0.12, top + 0.1)),
    ...SIDES.flatMap((side) =>
      pillars.flatMap(([foot, head]) =>
        loft(
          color,
          ring(0.73 * side, 0.045, foot - 0.07, foot + 0.07, 0.9),
          ring(0.65 * side, 0.04, head - 0.05, head + 0.05, top),
        ),
      ),
    ),
  ];
}

/** It is white, so that it can be tinted. */
const trafficCar = (top: number, pillars: [number, number][], ...more: Face[]): Record<string, Face[]> => ({
  Car: [
    ...body(WHITE),
    ...cabin(WHITE, top, pillars, true),
    ...WHEELS.flatMap(wheel),
    ...lamps(LAMP, 2.11),
    ...lamps(RED, -2.11),
    ...more,
  ],
});

/** Strokes of the word TAXI, each from one x and z to another, on a sign that is 1 wide and 1 high. */
const STROKES = [
  [0.1, 0.75, 0.3, 0.75],
  [0.2, 0.2, 0.2, 0.75],
  [0.31, 0.2, 0.41, 0.8],
  [0.51, 0.2, 0.41, 0.8],
  [0.35, 0.4, 0.47, 0.4],
  [0.57, 0.2, 0.75, 0.8],
  [0.75, 0.2, 0.57, 0.8],
  [0.85, 0.2, 0.85, 0.8],
];
const sign = (z: number): Face[] => [
  ...shining(block(LAMP, [0, -0.35, z], [0.8, 0.2, 0.26])),
  ...SIDES.flatMap((end) =>
    STROKES.flatMap(([x1, z1, x2, z2]) => {
      const [y, left, right] = [-0.35 + 0.1 * end, -0.8 * end * (x1 - 0.48), -0.8 * end * (x2 - 0.48)];
      if (z1 === z2)
        return block(BLACK, [(left + right) / 2, y, z + 0.26 * z1 - 0.016], [Math.abs(right - left), 0.02, 0.032]);
      return loft(
        BLACK,
        ring(left, 0.02, y - 0.01, y + 0.01, z + 0.26 * z1),
        ring(right, 0.02, y - 0.01, y + 0.01, z + 0.26 * z2),
      );
    }),
  ),
];

const chequers = SIDES.flatMap((side) =>
  Array.from({ length: 26 }, (_, i) => {
    const [column, row] = [i >> 1, i & 1];
    return block(
      (column + row) % 2 ? WHITE : BLACK,
      [0.88 * side, 0.13 * column - 0.76, 0.6 + 0.13 * row],
      [0.02, 0.13, 0.13],
    );
  }).flat(),
);

/** It has no glass, so that its driver and their fare show. The nodes' names make it a vehicle. */
const TAXI: Record<string, Face[]> = {
  Body: [
    ...body(YELLOW),
    ...cabin(
      YELLOW,
      1.78,
      [
        [-1.55, -1.3],
        [-0.35, -0.35],
        [0.95, 0.55],
      ],
      false,
    ),
    ...chequers,
    ...sign(1.88),
    ...block(BLACK, [0, -0.3, 0.99], [1.36, 2.36, 0.02]),
    ...block(SEAT, [0, -1.28, 1], [1.3, 0.16, 0.16]),
    ...SIDES.flatMap((side) => block(SEAT, [0.36 * side, -0.2, 1], [0.54, 0.14, 0.16])),
  ],
  DriverSeat: block(SEAT, [-0.36, 0.1, 0.5], [0.5, 0.5, 0.1]),
  Headlights: lamps(LAMP, 2.11),
  Taillights: lamps(RED, -2.11),
  ...Object.fromEntries(
    WHEELS.map((at, i) => [`Wheel${i}`, [...wheel(at), ...block(BLACK, [at[0], at[1], 0.22], [0.29, 0.06, 0.3])]]),
  ),
};

const ARROW = shining(
  SIDES.map((side) => {
    const corners: Triple[] = [
      [0, 0.1, 0.12],
      [0.9 * side, -0.9, 0.12],
      [0.9 * side, 0, 0.12],
      [0, 1, 0.12],
    ];
    return { color: WHITE, corners: side > 0 ? corners : corners.toReversed() };
  }),
);

/** A band on the ground, and a wall of light that fades upwards. */
const RING = Array.from({ length: 32 }, (_, i): Face[] => {
  const at = (step: number, radius: number, z: number): Triple => {
    const angle = ((i + step) * Math.PI) / 16;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  const wall = [at(0, 4, 0.12), at(1, 4, 0.12), at(1, 4, 2.2), at(0, 4, 2.2)];
  return [
    ...shining([{ color: WHITE, corners: [at(0, 3.6, 0.12), at(0, 4, 0.12), at(1, 4, 0.12), at(1, 3.6, 0.12)] }]),
    { color: WHITE, corners: wall, opacities: [0.5, 0.5, 0, 0] },
    { color: WHITE, corners: wall.toReversed(), opacities: [0, 0, 0.5, 0.5] },
  ];
}).flat();

function primitiveOf(document: Document, faces: Face[], material: Material): Primitive {
  const primitive = document.createPrimitive().setMaterial(material);
  const [buffer] = document.getRoot().listBuffers();
  const inGltf = ([x, y, z]: Triple): Triple => [-x, z, y];
  const normalOf = ([a, b, c]: Triple[]): Triple => normalize(cross(subtract(b, a), subtract(c, a)));
  const add = (name: string, type: 'VEC3' | 'VEC4', valueOf: (face: Face, corner: number) => number[]): unknown => {
    const values = Float32Array.from(faces.flatMap((face) => face.corners.flatMap((_, i) => valueOf(face, i))));
    return primitive.setAttribute(name, document.createAccessor().setType(type).setArray(values).setBuffer(buffer));
  };
  add('POSITION', 'VEC3', ({ corners }, i) => inGltf(corners[i]));
  add('NORMAL', 'VEC3', ({ corners }) => inGltf(normalOf(corners)));
  add('COLOR_0', 'VEC4', ({ color, opacities }, i) => [...linear(color), opacities?.[i] ?? 1]);
  let end = 0;
  const indices = faces.flatMap(({ corners }) => {
    const first = (end += corners.length) - corners.length;
    return corners.slice(2).flatMap((_, i) => [first, first + i + 1, first + i + 2]);
  });
  return primitive.setIndices(document.createAccessor().setArray(Uint16Array.from(indices)).setBuffer(buffer));
}

async function write(path: string, nodes: Record<string, Face[]>): Promise<void> {
  const document = new Document();
  document.createBuffer();
  const scene = document.createScene();
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  const materials = {
    paint: document.createMaterial().setMetallicFactor(0),
    light: document.createMaterial().setExtension('KHR_materials_unlit', unlit),
    haze: document.createMaterial().setExtension('KHR_materials_unlit', unlit).setAlphaMode('BLEND'),
  };
  const kindOf = ({ opacities }: Face): string => (opacities ? (opacities.includes(0) ? 'haze' : 'light') : 'paint');
  for (const [name, faces] of Object.entries(nodes)) {
    const mesh = document.createMesh();
    for (const [kind, material] of Object.entries(materials)) {
      const some = faces.filter((face) => kindOf(face) === kind);
      if (some.length > 0) mesh.addPrimitive(primitiveOf(document, some, material));
    }
    scene.addChild(document.createNode(name).setMesh(mesh));
  }
  await new NodeIO().registerExtensions([KHRMaterialsUnlit]).write(`${PLUGINS}/${path}.glb`, document);
}

await write('taxi/art/taxi', TAXI);
await write('taxi/art/arrow', { Arrow: ARROW });
await write('taxi/art/ring', { Ring: RING });
await write(
  'traffic/art/saloon',
  trafficCar(1.45, [
    [-1.45, -1],
    [-0.3, -0.3],
    [0.95, 0.4],
  ]),
);
await write(
  'traffic/art/estate',
  trafficCar(1.52, [
    [-1.9, -1.75],
    [-1.05, -1.05],
    [-0.1, -0.1],
    [0.95, 0.45],
  ]),
);
await write(
  'traffic/art/van',
  trafficCar(
    1.7,
    [
      [0.1, 0.1],
      [1.15, 0.75],
    ],
    ...shell(WHITE, [-2.05, 0.86, 0.7, 2], [0.1, 0.86, 0.7, 2]),
  ),
);
