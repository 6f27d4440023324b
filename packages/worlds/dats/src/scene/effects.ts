// Loads what a dat model plays by itself: its default script, and the sounds and particles of its animations.
import type { ParticleEmitter } from '@portalspace/dat';
import { changedId, type Hook, type ModelAddress, NO_ROTATION } from '@portalspace/space';
import {
  createMeshBuilder,
  type Effects,
  type Emitter,
  MaterialFlag,
  type MeshedModel,
  type ParticlePath,
  type Script,
  sphereAround,
} from '@portalspace/space/scene';
import { loadPartLevels } from '../meshes/detail.ts';
import { convertHook } from '../meshes/hooks.ts';
import type { MeshSource } from '../meshes/materials.ts';
import { addShape, paintShape } from '../meshes/shapes.ts';
import type { Records } from '../records.ts';

/** For one model. Scripts call scripts, and further ones are left out. */
const SCRIPTS_MAX = 64;
const EMITTERS_MAX = 64;
const UNSEEN_HEIGHT_METERS = 2.5;

const BY_DISTANCE = 2;
/** By particle type. Any greater type flies straight. */
const PATHS: ParticlePath[] = [
  'still',
  'still',
  'straight',
  'accelerating',
  'accelerating',
  'swarm',
  'explode',
  'implode',
  'accelerating',
  'accelerating',
  'accelerating',
  'accelerating',
];
/** By particle type: the vectors that are in the emitter's own axes. */
const LOCAL: Partial<Record<number, string>> = { 2: 'a', 3: 'a', 4: 'a', 5: 'a', 8: 'ab', 9: 'abc' };
const SPINNING = new Set([4, 9, 11]);

/** By sound type. */
export async function loadSoundSets(records: Records, soundTableId: number): Promise<Effects['soundSets']> {
  const table = await records.find('SoundTable', soundTableId);
  return new Map(
    (table.ok ? table.value.root.children : []).map(({ key, sounds }) => [
      key,
      sounds.map(({ waveId, volume, probability }) => ({ soundId: waveId, volume, probability })),
    ]),
  );
}

async function loadScript(records: Records, id: number): Promise<Script> {
  return ((await records.get('PhysicsScript', id))?.steps ?? []).flatMap((step) => {
    const hook = convertHook(step.hook);
    return hook ? { seconds: step.start || 0, hook } : [];
  });
}

function convertEmitter(record: ParticleEmitter): Omit<Emitter, 'model' | 'mode'> {
  const { particleType: type, totalParticles, totalSeconds } = record;
  return {
    intervalUnit: record.emitterType === BY_DISTANCE ? 'meters' : 'seconds',
    interval: record.birthRate,
    initialParticles: record.initialParticles,
    particlesMax: record.maxParticles,
    totalParticles: totalParticles > 0 ? totalParticles : Infinity,
    totalSeconds: totalSeconds > 0 ? totalSeconds : Infinity,
    lifeSeconds: { mean: record.lifespan, spread: record.lifespanRand },
    ring: record.offset,
    path: PATHS[Math.max(0, type)] ?? 'straight',
    vectors: (['a', 'b', 'c'] as const).map((name) => ({
      ...record[name],
      local: LOCAL[type]?.includes(name) ?? false,
    })),
    spins: SPINNING.has(type),
    follows: record.parentLocal,
    scale: { start: record.startScale, end: record.finalScale, spread: record.scaleRand },
    translucency: { start: record.startTrans, end: record.finalTrans, spread: record.transRand },
  };
}

/** Every surface is blended, since any particle may fade. */
async function loadEmitter(source: MeshSource, id: number): Promise<Emitter | undefined> {
  const { records } = source;
  const record = await records.get('ParticleEmitter', id);
  const named = record && (await records.get('GfxObj', record.hwGfxObjId || record.gfxObjId));
  const [{ gfxObj, mode }] = await loadPartLevels(records, named);
  if (!record || !gfxObj) return undefined;
  const { shape, materials } = await paintShape(source, gfxObj, gfxObj.surfaces, 'model');
  const blended = materials.map(
    (material) => material && { ...material, flags: material.flags | MaterialFlag.blended },
  );
  const builder = createMeshBuilder();
  const frame = { origin: [0, 0, 0] as [number, number, number], rotation: NO_ROTATION };
  addShape(builder, { shape, materials: blended }, { frame, scale: [1, 1, 1], joint: 0 });
  builder.endSection();
  const {
    mesh,
    sections: [section],
  } = builder.finish();
  const model: MeshedModel = {
    levels: [{ untilMeters: Infinity, mesh, joints: [], ...section }],
    rig: { rest: new Float32Array(), motions: {} },
    ...sphereAround(Array.from(gfxObj.vertices.values(), ({ position }) => position)),
    images: section.images,
  };
  return { ...convertEmitter(record), model, mode };
}

/** The model with its `effects`, if it has any. The images of its particles count among its own. */
export async function addEffects(
  source: MeshSource,
  model: MeshedModel,
  address: Omit<ModelAddress, 'library'>,
): Promise<MeshedModel> {
  const { records } = source;
  const setup = await records.find('Setup', address.id);
  if (!setup.ok) return model;
  const { defaultScript: scriptId, defaultSoundTable, height } = setup.value;
  const soundTableId = changedId('sounds', address.changes) || defaultSoundTable;
  const clips = Object.values(model.rig.motions).flatMap((motion) => motion ?? []);
  const hooks: Hook[] = clips.flatMap((clip) => clip.hooks?.map(({ hook }) => hook) ?? []);
  if (!scriptId && !soundTableId && hooks.length === 0) return model;

  const scripts: Effects['scripts'] = new Map();
  const emitterIds = new Set<number>();
  if (scriptId) hooks.push({ type: 'script', scriptId, delaySecondsMax: 0 });
  for (const hook of hooks) {
    if (hook.type === 'startEmitter' && emitterIds.size < EMITTERS_MAX) emitterIds.add(hook.emitterId);
    if (hook.type !== 'script' || scripts.has(hook.scriptId) || scripts.size === SCRIPTS_MAX) continue;
    const steps = await loadScript(records, hook.scriptId);
    scripts.set(hook.scriptId, steps);
    for (const step of steps) hooks.push(step.hook);
  }
  const loaded = await Promise.all([...emitterIds].map(async (id) => [id, await loadEmitter(source, id)] as const));
  const emitters = new Map(loaded.flatMap(([id, emitter]) => (emitter ? [[id, emitter] as const] : [])));
  const images = [...new Set([...model.images, ...[...emitters.values()].flatMap((it) => it.model.images)])];
  // A portal may be nothing but particles, and its name plate should still be over it.
  const half = (height > 0 ? height : UNSEEN_HEIGHT_METERS) / 2;
  const isUnseen = emitters.size > 0 && model.levels[0].mesh.indices.length === 0;
  return {
    ...model,
    ...(isUnseen && { center: [0, 0, half], radius: half }),
    images,
    effects: { scriptId, scripts, emitters, soundSets: await loadSoundSets(records, soundTableId) },
  };
}
