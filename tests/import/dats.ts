// Records of our own that stand in for the game's: people, clothes, a door, a portal and sounds, added to the fixture.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  CHAR_GEN_ID,
  MotionCommand,
  motionKey,
  NON_COMBAT_STYLE,
  parseRecord,
  PixelFormat,
  recordTypeOf,
  SurfaceType,
  writeDat,
  writeRecord,
} from '@portalspace/dat';
import { NO_ROTATION } from '@portalspace/space';
import { DAT_FILE_NAMES } from '@portalspace/dats/node';
import { fixtureRecords } from '../support/fixture.ts';

export const [MAN, WOMAN, DOOR, PORTAL, BRAZIER] = [0x02000001, 0x0200004e, 0x02000100, 0x02000101, 0x02000102];
export const [SHIRT, TROUSERS, HAT] = [0x10000001, 0x10000002, 0x10000003];
export const [DOOR_MOTIONS, DOOR_SOUNDS, HUMAN_PALETTE, DARK_SKIN] = [0x09000100, 0x20000100, 0x0400007e, 0x04000101];
export const [FACE, OTHER_FACE] = [0x05000301, 0x05000302];
export const Color = {
  skin: 0xe0b090,
  darkSkin: 0x805030,
  undyed: 0x808080,
  red: 0xd02020,
  green: 0x20b020,
  blue: 0x2040d0,
  hat: 0xe0d020,
};
/** A template's shades, from 0 to 1. */
export const [RED_OR_GREEN, BLUE] = [4, 9];
/** Each is told by its length. */
export const WaveSeconds = { creak: 0.25, wind: 0.5 };

const [CUBE, CARD, FIGURE, CRATES] = [0x01000022, 0x0100001b, 0x02000021, 0x02000019];
const at = (x = 0, y = 0, z = 0, rotation = NO_ROTATION) => ({ origin: [x, y, z], rotation });
const hook = (type, fields) => ({ type, direction: 0, ...fields });
const spread = (direction = [0, 0, 0], min = 1, max = min) => ({ direction, min, max });
const NO_SWAPS = { marker: 0x11, palettes: [], textures: [], parts: [] };

function createShelf(portal: Map<number, Uint8Array>) {
  const get = (id): any => parseRecord(recordTypeOf('portal', id), portal.get(id));
  const put = (id, record) => {
    portal.set(id, writeRecord(recordTypeOf('portal', id), { id, ...record, ...('id' in record && { id }) }));
    return id;
  };
  /** A GfxObj, Surface, SurfaceTexture and RenderSurface, all numbered `n`. */
  function painted(n, shape, image, surface = {}) {
    const images = [put(0x06000000 + n, { category: 0, ...image })];
    const textureId = put(0x05000000 + n, { category: 0, kind: 2, images });
    const material = {
      type: SurfaceType.textured,
      textureId,
      paletteId: 0,
      translucency: 0,
      luminosity: 0,
      diffuse: 1,
    };
    return put(0x01000000 + n, { ...shape, surfaces: [put(0x08000000 + n, { ...material, ...surface })] });
  }
  const cube = (n, index, paletteId = HUMAN_PALETTE) => {
    const data = new Uint8Array(new Uint16Array(64).fill(index).buffer);
    return painted(n, get(CUBE), { width: 8, height: 8, format: PixelFormat.index16, data, paletteId });
  };
  const palette = (id, colorAt) =>
    put(id, { colors: Array.from({ length: 2048 }, (_, i) => (0xff000000 | colorAt(i)) >>> 0) });
  return { get, put, painted, cube, palette };
}

function addPeople({ get, put, cube, palette }: ReturnType<typeof createShelf>) {
  palette(HUMAN_PALETTE, (index) => (index < 192 ? Color.skin : Color.undyed));
  palette(DARK_SKIN, () => Color.darkSkin);
  const [red, green, blue, hat] = [Color.red, Color.green, Color.blue, Color.hat].map((color, i) =>
    palette(0x04000110 + i, () => color),
  );
  const [limb, head] = [cube(0x300, 10), cube(0x301, 10)];
  cube(0x302, 300);
  // As in the game: 1 is a thigh, 9 the chest and 16 the head.
  const boxes = {
    1: [0.4, 0.25, 0.9, 0.45],
    9: [0.6, 0.3, 0.6, 1.2],
    15: [0.05, 0.05, 0.05, 1.8],
    16: [0.3, 0.3, 0.3, 1.65],
  };
  const parts = Array.from({ length: 17 }, (_, part) => boxes[part] ?? [0.01, 0.01, 0.01, 1.2]);
  const pose = { frames: parts.map(([, , , z]) => at(0, 0, z)), hooks: [] };
  for (const id of [MAN, WOMAN]) {
    const body = {
      parts: parts.map((_, part) => (part === 16 ? head : limb)),
      scales: parts.map((box) => box.slice(0, 3)),
    };
    put(id, {
      ...get(FIGURE),
      ...body,
      flags: 2,
      parents: undefined,
      placements: new Map([[0, pose]]),
      defaultMotionTable: 0,
      defaultSoundTable: 0,
    });
  }
  const none = new Map();
  put(0x09000001, { defaultStyle: NON_COMBAT_STYLE, styleDefaults: none, cycles: none, modifiers: none, links: none });

  const shades = new Map([
    [RED_OR_GREEN, put(0x0f000001, { palettes: [red, green] })],
    [BLUE, put(0x0f000002, { palettes: [blue] })],
  ]);
  const garment = (id, part, gfxObjId, start) =>
    put(id, {
      baseBuckets: 8,
      bases: new Map([MAN, WOMAN].map((wearer) => [wearer, [{ part, gfxObjId, textures: [] }]])),
      templateBuckets: 32,
      templates: new Map(
        [...shades].map(([key, palSetId]) => [
          key,
          { iconId: 0, dyes: [{ ranges: [{ start, count: 64 }], palSetId }] },
        ]),
      ),
    });
  garment(SHIRT, 9, cube(0x303, 330), 320);
  garment(TROUSERS, 1, cube(0x304, 520), 512);
  garment(HAT, 16, cube(0x305, 10, hat), 1920); // painted for a palette of its own, so that no dye may touch it
}

function addCharGen({ put }: ReturnType<typeof createShelf>) {
  const gear = (clothingTableId) => [{ name: 'Garment', clothingTableId, weenie: 1 }];
  const face = { ...NO_SWAPS, textures: [{ part: 16, oldId: FACE, newId: FACE }] };
  const body = (setupId) => ({
    name: 'Body',
    scale: 100,
    setupId,
    soundTableId: 0,
    iconId: 0,
    basePaletteId: HUMAN_PALETTE,
    skinPalSetId: put(0x0f000003, { palettes: [HUMAN_PALETTE, DARK_SKIN] }),
    scriptTableId: 0,
    motionTableId: 0x09000001,
    combatTableId: 0,
    swaps: NO_SWAPS,
    hairPalSets: [],
    hairStyles: [],
    eyePalettes: [],
    eyes: [{ iconId: 0, baldIconId: 0, swaps: face, baldSwaps: face }],
    noses: [],
    mouths: [],
    headgear: gear(HAT),
    shirts: gear(SHIRT),
    trousers: gear(TROUSERS),
    footwear: [],
    clothingTemplates: [RED_OR_GREEN, BLUE],
  });
  const heritage = {
    name: 'Islander',
    iconId: 0,
    setupId: MAN,
    backdropId: 0,
    attributeCredits: 0,
    skillCredits: 0,
    primaryAreas: [],
    secondaryAreas: [],
    skills: [],
    professions: [],
    bodyBuckets: 0,
    bodies: new Map([
      [1, body(MAN)],
      [2, body(WOMAN)],
    ]),
  };
  put(CHAR_GEN_ID, { tableId: 0, areas: [], heritageBuckets: 0, heritages: new Map([[1, heritage]]) });
}

function addSounds({ put }: ReturnType<typeof createShelf>) {
  const header = new Uint8Array(Uint16Array.of(1, 1, 11025, 0, 11025, 0, 1, 8, 0).buffer);
  const table = (id, key, waveId, seconds) => {
    put(waveId, { header, data: Uint8Array.from({ length: 11025 * seconds }, (_, i) => 128 + 60 * Math.sin(i / 5)) });
    const sounds = [{ waveId, priority: 0, probability: 1, volume: 1 }];
    put(id, { root: { key: 0, sounds: [], children: [{ key, sounds, children: [] }] } });
  };
  table(DOOR_SOUNDS, 66, 0x0a000100, WaveSeconds.creak);
  table(0x20000012, 70, 0x0a000101, WaveSeconds.wind);
}

/** A leaf 2 m wide that swings about its edge. */
function addDoor({ get, put }: ReturnType<typeof createShelf>) {
  const swung = (share) => {
    const angle = (share * Math.PI) / 2;
    return at(Math.cos(angle) - 1, Math.sin(angle), 1.25, {
      w: Math.cos(angle / 2),
      x: 0,
      y: 0,
      z: Math.sin(angle / 2),
    });
  };
  const spheres = [-0.6, 0, 0.6].map((x) => ({ center: [x, 0, 1], radius: 0.4 }));
  const leaf = { flags: 2, parents: undefined, parts: [CUBE], scales: [[2, 0.1, 2.5]], cylinders: [], spheres };
  put(DOOR, { ...get(CRATES), ...leaf, placements: new Map([[0, { frames: [swung(0)], hooks: [] }]]) });
  const creak = { ...hook(2, { soundType: 66 }), direction: 1 };
  const poses = Array.from({ length: 11 }, (_, i) => ({ frames: [swung(i / 10)], hooks: i === 1 ? [creak] : [] }));
  const animationId = put(0x03000100, { flags: 2, numParts: 1, poses });
  const motion = (low, high, fps) => ({ rules: 0, flags: 0, clips: [{ animationId, low, high, fps }] });
  const [on, off] = [MotionCommand.on, MotionCommand.off].map((command) => motionKey(NON_COMBAT_STYLE, command));
  put(DOOR_MOTIONS, {
    defaultStyle: NON_COMBAT_STYLE,
    styleDefaults: new Map([[NON_COMBAT_STYLE, MotionCommand.off]]),
    cycles: new Map([
      [off, motion(0, 0, 0)],
      [on, motion(10, 10, 0)],
    ]),
    modifiers: new Map(),
    links: new Map([
      [off, new Map([[MotionCommand.on, motion(0, -1, 10)]])],
      [on, new Map([[MotionCommand.off, motion(0, -1, -10)]])],
    ]),
  });
}

/** Neither has anything to draw but its particles. */
function addEffects({ get, put, painted }: ReturnType<typeof createShelf>) {
  function spark(n, [red, green, blue]) {
    const card = get(CARD);
    card.polygons.delete(1);
    for (const vertex of card.vertices.values())
      vertex.position = [vertex.position[0] / 1.6, 0, vertex.position[2] / 1.4 - 0.5];
    const data = Uint8Array.from({ length: 4 * 256 }, (_, i) => {
      const glow = Math.max(0, 1 - Math.hypot(((i >> 2) % 16) - 7.5, (i >> 6) - 7.5) / 7.5);
      return [blue, green, red, 255 * glow * glow][i % 4];
    });
    const levels = [{ gfxObjId: 0x01000000 + n, mode: 2, minDist: 0, idealDist: 100, maxDist: 200 }];
    const shape = { ...card, flags: 10, degradeId: put(0x11000000 + n, { levels }) };
    const surface = { type: SurfaceType.textured | SurfaceType.alpha | SurfaceType.additive, luminosity: 1 };
    return painted(n, shape, { width: 16, height: 16, format: PixelFormat.a8r8g8b8, data }, surface);
  }
  function emitting(id, n, z, fields) {
    const emitterId = put(0x32000000 + n, {
      unused: 0,
      emitterType: 1,
      hwGfxObjId: 0,
      birthRate: 0.02,
      maxParticles: 150,
      initialParticles: 0,
      totalParticles: 0,
      totalSeconds: 0,
      lifespan: 2.5,
      lifespanRand: 0,
      offset: spread([0, 1, 0], 0, 0.15),
      a: spread(),
      b: spread(),
      c: spread(),
      startScale: 0.9,
      finalScale: 0.4,
      scaleRand: 0.1,
      startTrans: 0,
      finalTrans: 1,
      transRand: 0,
      parentLocal: true,
      ...fields,
    });
    const emit = hook(13, { emitterId, part: 0xffffffff, offset: at(0, 0, z), handle: 0 });
    const inner = put(0x33000100 + n, { steps: [{ start: 0, hook: emit }] });
    const defaultScript = put(0x33000000 + n, { steps: [{ start: 0, hook: hook(19, { scriptId: inner, delay: 0 }) }] });
    const bare = {
      flags: 0,
      parts: [],
      parents: undefined,
      scales: undefined,
      placements: new Map(),
      cylinders: [],
      spheres: [],
    };
    put(id, { ...get(CRATES), ...bare, defaultScript });
  }
  emitting(PORTAL, 1, 1.3, {
    gfxObjId: spark(0x310, [200, 0, 255]),
    particleType: 5,
    b: spread([3, 3, 0]),
    c: spread([1, 1, 0], 0.2, 0.9),
    a: spread([0, 0, 1], -0.4, 0.5),
  });
  emitting(BRAZIER, 2, 0.2, {
    gfxObjId: spark(0x311, [255, 90, 0]),
    particleType: 3,
    a: spread([0, 0, 1], 0.2, 0.6),
    b: spread([0, 0, 1], 0.6),
    lifespan: 1.2,
  });
}

export async function makeRecords() {
  const dats = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };
  const shelf = createShelf(dats.portal);
  for (const add of [addPeople, addCharGen, addSounds, addDoor, addEffects]) add(shelf);
  return dats;
}

/** `change` may edit the records further. */
export async function writeDats(folder: string, change?: (dats: { portal; cell }) => void) {
  const dats = await makeRecords();
  change?.(dats);
  for (const dat of ['portal', 'cell'] as const)
    await writeFile(join(folder, DAT_FILE_NAMES[dat]), writeDat(dat, dats[dat]));
  return folder;
}
