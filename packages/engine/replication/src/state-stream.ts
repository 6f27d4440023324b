import {
  BitReader,
  BitWriter,
  POSITION_STEPS_PER_METER,
  serverFrames,
  State,
  STATE_LENGTH,
  writeWhole,
} from '@portalspace/protocol';
import { Packr } from 'msgpackr';
import { type News, noNews, Scene, type Spawn } from './scene.ts';

// A scene as bytes. A delta is one tick's news and the near tier's updates, as they were encoded for clients. A keyframe
// is the delta that makes the whole scene from nothing. Both ends are the same version, so nothing is checked.

type Frame = [tick: number, news: Omit<News, 'spawns'>, spawns: Uint8Array, slots: Uint8Array, updates: Uint8Array];

const packr = new Packr({ useRecords: false });
const slotBits = new BitWriter();
/** By the news that it holds, so that each tick is encoded once for all edges. */
const deltas = new WeakMap<News, Uint8Array>();

function encode(tick: number, { spawns, ...news }: News, slots: ArrayLike<number>, updates: BitWriter): Uint8Array {
  slotBits.reset();
  slotBits.unsigned(slots.length);
  for (let i = 0, before = -1; i < slots.length; before = slots[i++]) slotBits.unsigned(slots[i] - before - 1);
  return packr.pack([tick, news, serverFrames.encode(spawns), slotBits.bytes(), updates.bytes()] satisfies Frame);
}

/** What takes a copy of the scene from the tick before to this one. */
export function encodeDelta({ tick, news, moved, movedCount, near }: Scene): Uint8Array {
  let delta = deltas.get(news);
  if (!delta) deltas.set(news, (delta = encode(tick, news, moved.subarray(0, movedCount), near.bits)));
  return delta;
}

export function encodeKeyframe(scene: Scene): Uint8Array {
  const news = noNews();
  const updates = new BitWriter();
  for (let slot = 0; slot < scene.slotsUsed; slot++) {
    if (scene.isLive[slot] === 0) continue;
    news.spawned.push(slot);
    news.spawns.push(scene.spawns.get(slot)!);
    news.placed.push([slot, scene.x[slot], scene.y[slot], scene.z[slot], scene.warpTick[slot]]);
    if (scene.space[slot] !== 0) news.spaces.push([slot, scene.space[slot]]);
    if (scene.extent[slot] !== 0) news.extents.push([slot, scene.extent[slot]]);
    writeWhole(updates, scene.near.states, slot * STATE_LENGTH);
  }
  for (const [slot, { players, inverted }] of scene.hidings) news.hidden.push([slot, [...players], inverted]);
  news.orientations = [...scene.orientations];
  news.cabs = [...scene.cabs];
  for (const [slot, codes] of scene.parameters)
    codes.forEach((code, index) => news.parameters.push([slot, index, code]));
  for (const { name, tree } of scene.trees.values()) news.trees.push([name, tree as object]);
  return encode(scene.tick, news, news.spawned, updates);
}

function readStates(scene: Scene, slots: BitReader, updates: Uint8Array): void {
  const { near, moved, x, y, z } = scene;
  const { states } = near;
  const reader = new BitReader(updates);
  near.bits.load(updates);
  scene.movedCount = slots.unsigned();
  for (let i = 0, slot = -1; i < scene.movedCount; i++) {
    moved[i] = slot += slots.unsigned() + 1;
    const at = slot * STATE_LENGTH;
    const fromX = states[at + State.x];
    const fromY = states[at + State.y];
    const fromZ = states[at + State.z];
    near.read(slot, reader);
    x[slot] += ((states[at + State.x] - fromX) | 0) / POSITION_STEPS_PER_METER;
    y[slot] += ((states[at + State.y] - fromY) | 0) / POSITION_STEPS_PER_METER;
    z[slot] += ((states[at + State.z] - fromZ) | 0) / POSITION_STEPS_PER_METER;
  }
}

export function applyDelta(scene: Scene, delta: Uint8Array): void {
  const [tick, news, spawns, slots, updates] = packr.unpack(delta) as Frame;
  scene.begin(tick, { ...news, spawns: serverFrames.decodeOwn(spawns) as Spawn[] });
  readStates(scene, new BitReader(slots), updates);
  scene.finish();
  deltas.set(scene.news, delta);
}

export function sceneOfKeyframe(worldId: string, keyframe: Uint8Array): Scene {
  const scene = new Scene(worldId);
  applyDelta(scene, keyframe);
  scene.near.forgetUpdates();
  // Nothing in it has just happened.
  scene.news = noNews();
  scene.movedCount = 0;
  return scene;
}
