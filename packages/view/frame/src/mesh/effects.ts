// Loads what a dat model plays by itself: its default script, and the sounds and particles of its animations.
import { HookType, type ParticleEmitter, type PhysicsScript, type SoundNode } from '@portalspace/dat';
import { changedId, type Hook, type ModelAddress, NO_ROTATION } from '@portalspace/space';
import type { Records } from '@portalspace/dats';
import { loadPartLevels } from './detail.ts';
import { MaterialFlag, type MeshSource } from './materials.ts';
import { createMeshBuilder } from './mesh.ts';
import { type MeshedModel, sphereAround } from './model.ts';
import { addShape, paintShape } from './shapes.ts';

export interface Emitter {
  record: ParticleEmitter;
  /** One particle. */
  model: MeshedModel;
  /** How it turns to the camera, as in a `PartLevel`. */
  mode: number;
}

/** By sound type. */
export type Sounds = Map<number, SoundNode['sounds']>;

export interface Effects {
  /** It starts with the model. 0 for none. */
  scriptId: number;
  scripts: Map<number, PhysicsScript['steps']>;
  emitters: Map<number, Emitter>;
  sounds: Sounds;
}

/** For one model. Scripts call scripts, and further ones are left out. */
const SCRIPTS_MAX = 64;
const EMITTERS_MAX = 64;
const UNSEEN_HEIGHT_METERS = 2.5;

export async function loadSounds(records: Records, soundTableId: number): Promise<Sounds> {
  const table = await records.find('SoundTable', soundTableId);
  return new Map(table.ok ? table.value.root.children.map(({ key, sounds }) => [key, sounds]) : []);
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
  return { record, model, mode };
}

/** The model with its `effects`, if it has any. The images of its particles count among its own. */
export async function addEffects(source: MeshSource, model: MeshedModel, address: ModelAddress): Promise<MeshedModel> {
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
  if (scriptId) hooks.push({ type: HookType.callScript, direction: 0, scriptId });
  for (const hook of hooks) {
    if (typeof hook.emitterId === 'number' && emitterIds.size < EMITTERS_MAX) emitterIds.add(hook.emitterId);
    if (typeof hook.scriptId !== 'number' || scripts.has(hook.scriptId) || scripts.size === SCRIPTS_MAX) continue;
    const steps = (await records.get('PhysicsScript', hook.scriptId))?.steps ?? [];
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
    effects: { scriptId, scripts, emitters, sounds: await loadSounds(records, soundTableId) },
  };
}
