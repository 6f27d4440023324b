import { USUAL_VIEW } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { metersBetween, pointAhead } from '../src/cameras/camera.ts';
import { createRig } from '../src/cameras/rig.ts';
import { AT_REST } from '../src/input/intent.ts';
import { GREEN, loadVillage } from './village.ts';

const space = await loadVillage();
const world = { bounds: { minX: 0, minY: 0, maxX: 48_960, maxY: 48_960 } };
/** Clear of everything. */
const ALOFT = { ...GREEN, z: GREEN.z + 200 };
const headOf = (position) => ({ ...position, z: position.z + 1.55 });

function rigWith(camera, viewpoint?) {
  const ui = { view: { ...USUAL_VIEW, fly: false, camera } };
  const scene = { me: { position: ALOFT, heading: 90 }, world, space, spaceReady: true, ui, entities: new Map() };
  const rig = createRig(scene, viewpoint, GREEN);
  rig.update(AT_REST, 0);
  return { rig, scene };
}

test('in first person the avatar faces the aim, and steps sideways', () => {
  const { rig } = rigWith({ type: 'first-person' });
  rig.camera.look(30, 0);
  expect(rig.update(AT_REST, 0)).toMatchObject({ eye: headOf(ALOFT), hidesAvatar: true });
  expect(rig.steer({ ...AT_REST, strafe: 1 })).toMatchObject({ forward: 0, strafe: 1, heading: 120 });
});

test('turning and zooming stop at the limits, also across north', () => {
  const limits = { heading: { min: 330, max: 390 }, pitch: { min: -40, max: -20 }, distance: { min: 6, max: 9 } };
  const { rig } = rigWith({ type: 'follow', ...limits });
  expect(rig.camera.aim).toEqual({ heading: 30, pitch: -20 });
  rig.camera.look(-300, -90);
  rig.camera.zoom(50);
  const { eye, aim } = rig.update(AT_REST, 5);
  expect(aim).toEqual({ heading: 330, pitch: -40 });
  expect(metersBetween(eye, headOf(ALOFT))).toBeCloseTo(9);
});

test('it follows its target, and the avatar while that is out of sight', () => {
  const { rig, scene } = rigWith({ type: 'follow', target: { entityId: 7 } });
  const position = { ...ALOFT, x: ALOFT.x + 50 };
  scene.entities.set(7, { position });
  expect(metersBetween(rig.update(AT_REST, 5).eye, headOf(position))).toBeCloseTo(5);
  scene.entities.clear();
  expect(metersBetween(rig.update(AT_REST, 5).eye, headOf(ALOFT))).toBeCloseTo(5);
});

test('neither a link nor a key leaves a fixed camera, until the view is taken back', () => {
  const at = { ...ALOFT, y: ALOFT.y - 10 };
  const viewpoint = { eye: GREEN, target: ALOFT };
  const { rig, scene } = rigWith({ type: 'fixed', at }, viewpoint);
  rig.toggle('fly');
  rig.toggle('orbit');
  rig.flyTo(viewpoint);
  const { eye, aim } = rig.update({ ...AT_REST, turn: 1 }, 5);
  expect(eye).toEqual(at);
  expect(metersBetween(pointAhead(eye, aim, metersBetween(eye, headOf(ALOFT))), headOf(ALOFT))).toBeLessThan(1e-3);

  scene.ui.view = USUAL_VIEW;
  expect(metersBetween(rig.update(AT_REST, 5).eye, headOf(ALOFT))).toBeCloseTo(5);
  rig.toggle('fly');
  expect(rig.camera.mode).toBe('fly');
});
