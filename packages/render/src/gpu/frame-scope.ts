import type { Regl } from 'regl';
import { viewProjectionOf } from '../frame/camera.ts';
import type { Frame } from '../frame/frame.ts';
import { STREET_LAMPS_MAX } from '../frame/outdoors.ts';
import { Unit } from './context.ts';
import { prop, props } from './pass.ts';

/** Water and clouds come back to where they were after this long, so that the GPU never sees a large time. */
const WAVE_SECONDS = 240;
const CLOUD_SECONDS = 900;
/** Puts every point outside the map, where there is no shadow. */
const NO_SHADOWS = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 1];
const NO_LAMP = [0, 0, 0, 0];
const LAMP_SLOTS = Array.from({ length: STREET_LAMPS_MAX }, (_, i) => i);

const SAMPLERS = {
  instances: Unit.instances,
  imageTable: Unit.imageTable,
  previews: Unit.imageTiers,
  sharpImages: Unit.imageTiers + 1,
  sharpestImages: Unit.imageTiers + 2,
  terrain: Unit.terrain,
  noise: Unit.noise,
  stillShadows: Unit.stillShadows,
  liveShadows: Unit.liveShadows,
};
const LIGHTING = [
  'sunDirection',
  'sunlight',
  'terrainAmbient',
  'modelAmbient',
  'roomAmbient',
  'horizon',
  'zenith',
  'glow',
  'night',
  'fog',
];
const OTHERS = ['viewProjection', 'stillMatrix', 'liveMatrix', 'waveShift', 'cloudShift', 'lampCount'];

/** Runs draws with the uniforms that hold for a whole frame. */
export function createFrameScope(regl: Regl): (frame: Frame, draw: () => void) => void {
  const lampUniforms = LAMP_SLOTS.flatMap((i) => [`lampPlaces[${i}]`, `lampColors[${i}]`]);
  const scope = regl({
    uniforms: {
      ...SAMPLERS,
      ...props(regl, ...LIGHTING, ...OTHERS),
      ...Object.fromEntries(lampUniforms.map((name) => [name, prop(regl, name)])),
    },
  });
  return ({ camera, lighting, seconds, outdoors }, draw) => {
    const lamps = outdoors?.lamps ?? [];
    const values = {
      ...lighting,
      viewProjection: viewProjectionOf(camera),
      stillMatrix: outdoors?.shadows?.still.matrix ?? NO_SHADOWS,
      liveMatrix: outdoors?.shadows?.live.matrix ?? NO_SHADOWS,
      waveShift: (seconds / WAVE_SECONDS) % 1,
      cloudShift: (seconds / CLOUD_SECONDS) % 1,
      lampCount: lamps.length,
      lampPlaces: LAMP_SLOTS.map((i) => (lamps[i] ? [...lamps[i].position, lamps[i].reachMeters] : NO_LAMP)),
      lampColors: LAMP_SLOTS.map((i) => (lamps[i] ? [...lamps[i].color, lamps[i].intensity] : NO_LAMP)),
    };
    scope(values, draw);
  };
}
