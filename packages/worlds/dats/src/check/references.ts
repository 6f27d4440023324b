import {
  type HookRecord,
  type Motion,
  PortalFlag,
  type RecordOf,
  type RecordType,
  type SoundNode,
} from '@portalspace/dat';

/** A model is a GfxObj or a Setup. */
export type Target = RecordType | 'model';

/** Names a record that should exist. An id of 0, or an absent one, means none. */
export type Refer = (target: Target, id: number | undefined) => void;

const FIRST_ROOM = 0x100;
const LAST_ROOM = 0xfffd;
const HOOK_TARGETS = Object.entries({
  waveId: 'Wave',
  gfxObjId: 'GfxObj',
  emitterId: 'ParticleEmitter',
  scriptId: 'PhysicsScript',
} as const);

/** The record with that low word in the same landblock. */
const beside = (id: number, low: number): number => id - (id % 0x10000) + low;

function referToRooms(id: number, rooms: number[], refer: Refer): void {
  for (const low of rooms) if (low >= FIRST_ROOM && low <= LAST_ROOM) refer('EnvCell', beside(id, low));
}

function followHooks(hooks: HookRecord[], refer: Refer): void {
  for (const hook of hooks) for (const [field, target] of HOOK_TARGETS) refer(target, hook[field] as number);
}

function followMotions(motions: Map<number, Motion>, refer: Refer): void {
  for (const { clips } of motions.values()) for (const { animationId } of clips) refer('Animation', animationId);
}

function followSounds({ sounds, children }: SoundNode, refer: Refer): void {
  for (const { waveId } of sounds) refer('Wave', waveId);
  for (const child of children) followSounds(child, refer);
}

/** A SurfaceTexture is not here, since any one of its images will do. */
const followers: { [T in RecordType]?: (record: RecordOf<T>, refer: Refer) => void } = {
  LandBlock: ({ id, hasInfo }, refer) => refer('LandBlockInfo', hasInfo ? beside(id, 0xfffe) : 0),
  LandBlockInfo({ id, numCells, objects, buildings }, refer) {
    refer('LandBlock', beside(id, 0xffff));
    for (let low = FIRST_ROOM; low < FIRST_ROOM + numCells && low <= LAST_ROOM; low++)
      refer('EnvCell', beside(id, low));
    for (const { modelId } of [...objects, ...buildings]) refer('model', modelId);
    for (const { otherCell, visibleCells } of buildings.flatMap(({ portals }) => portals))
      referToRooms(id, [otherCell, ...visibleCells], refer);
  },
  EnvCell({ id, surfaces, environment, portals, visibleCells, objects = [] }, refer) {
    for (const surface of surfaces) refer('Surface', 0x08000000 + surface);
    refer('Environment', 0x0d000000 + environment);
    for (const { flags, otherCell } of portals)
      if (!(flags & PortalFlag.outdoors)) referToRooms(id, [otherCell], refer);
    referToRooms(id, visibleCells, refer);
    for (const { modelId } of objects) refer('model', modelId);
  },
  GfxObj({ surfaces, degradeId }, refer) {
    for (const surface of surfaces) refer('Surface', surface);
    refer('GfxObjDegradeInfo', degradeId);
  },
  GfxObjDegradeInfo: ({ levels }, refer) => levels.forEach(({ gfxObjId }) => refer('GfxObj', gfxObjId)),
  Setup(setup, refer) {
    for (const part of setup.parts) refer('GfxObj', part);
    for (const { hooks } of setup.placements.values()) followHooks(hooks, refer);
    refer('Animation', setup.defaultAnimation);
    refer('PhysicsScript', setup.defaultScript);
    refer('MotionTable', setup.defaultMotionTable);
    refer('SoundTable', setup.defaultSoundTable);
    refer('PhysicsScriptTable', setup.defaultScriptTable);
  },
  Animation: ({ poses }, refer) => poses.forEach(({ hooks }) => followHooks(hooks, refer)),
  MotionTable({ cycles, modifiers, links }, refer) {
    for (const motions of [cycles, modifiers, ...links.values()]) followMotions(motions, refer);
  },
  Surface({ textureId, paletteId }, refer) {
    refer('SurfaceTexture', textureId);
    refer('Palette', paletteId);
  },
  RenderSurface: ({ paletteId }, refer) => refer('Palette', paletteId),
  Scene: ({ objects }, refer) => objects.forEach(({ modelId, weenie }) => refer('model', weenie ? 0 : modelId)),
  Region({ sky, sounds = [], sceneTypes = [], texMerge }, refer) {
    for (const { objects, keys } of sky?.dayGroups ?? []) {
      for (const { modelId } of [...objects, ...keys.flatMap(({ overrides }) => overrides)]) refer('model', modelId);
      for (const { scriptId } of objects) refer('PhysicsScript', scriptId);
    }
    for (const { soundTableId } of sounds) refer('SoundTable', soundTableId);
    for (const scene of sceneTypes.flatMap(({ scenes }) => scenes)) refer('Scene', scene);
    const { cornerMaps, sideMaps, roadMaps, terrainTextures } = texMerge;
    for (const { textureId } of [...cornerMaps, ...sideMaps, ...roadMaps, ...terrainTextures])
      refer('SurfaceTexture', textureId);
    for (const { detailTextureId } of terrainTextures) refer('SurfaceTexture', detailTextureId);
  },
  PalSet: ({ palettes }, refer) => palettes.forEach((palette) => refer('Palette', palette)),
  ClothingTable({ bases, templates }, refer) {
    for (const { gfxObjId, textures } of [...bases.values()].flat()) {
      refer('GfxObj', gfxObjId);
      for (const { newId } of textures) refer('SurfaceTexture', newId);
    }
    for (const { dyes } of templates.values()) for (const { palSetId } of dyes) refer('PalSet', palSetId);
  },
  CharGen({ heritages }, refer) {
    for (const body of [...heritages.values()].flatMap(({ bodies }) => [...bodies.values()])) {
      refer('Setup', body.setupId);
      for (const palSet of [body.skinPalSetId, ...body.hairPalSets]) refer('PalSet', palSet);
      for (const { clothingTableId } of [...body.headgear, ...body.shirts, ...body.trousers, ...body.footwear])
        refer('ClothingTable', clothingTableId);
    }
  },
  SoundTable: ({ root }, refer) => followSounds(root, refer),
  ParticleEmitter({ gfxObjId, hwGfxObjId }, refer) {
    refer('GfxObj', gfxObjId);
    refer('GfxObj', hwGfxObjId);
  },
  PhysicsScript: ({ steps }, refer) => steps.forEach(({ hook }) => followHooks([hook], refer)),
  PhysicsScriptTable({ effects }, refer) {
    for (const { scriptId } of [...effects.values()].flat()) refer('PhysicsScript', scriptId);
  },
};

export function followReferences<T extends RecordType>(type: T, record: RecordOf<T>, refer: Refer): void {
  followers[type]?.(record, refer);
}
