import { viewProjectionOf } from '../frame/camera.ts';
import type { Frame, OutdoorsView } from '../frame/frame.ts';
import { STREET_LAMPS_MAX } from '../frame/outdoors.ts';
import { Unit } from './context.ts';
import { type PassKit, props } from './pass.ts';

/** Water and clouds come back to where they were after this long, so that the GPU never sees a large time. */
const WAVE_SECONDS = 240;
const CLOUD_SECONDS = 900;
/** Puts every point outside the map, where there is no shadow. */
const NO_SHADOWS = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 1];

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

/** regl would set each lamp's uniforms again for every pipeline. A block is set once, and serves a context for good. */
function createLampBlock(gl: WebGL2RenderingContext): (lamps: OutdoorsView['lamps']) => void {
  const floats = new Float32Array(8 * STREET_LAMPS_MAX);
  const inherited = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0) as WebGLBuffer | null;
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, inherited ?? gl.createBuffer());
  gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  return (lamps) => {
    lamps.forEach(({ position, reachMeters, color, intensity }, i) => {
      floats.set([...position, reachMeters], 4 * i);
      floats.set([...color, intensity], 4 * (STREET_LAMPS_MAX + i));
    });
    if (lamps.length > 0) gl.bufferSubData(gl.UNIFORM_BUFFER, 0, floats);
  };
}

/** Runs draws with the uniforms that hold for a whole frame. */
export function createFrameScope({ regl, gl }: PassKit): (frame: Frame, draw: () => void) => void {
  const putLamps = createLampBlock(gl);
  const scope = regl({
    uniforms: {
      ...SAMPLERS,
      ...props(regl, ...LIGHTING, ...OTHERS),
    },
  });
  return ({ camera, lighting, seconds, outdoors }, draw) => {
    const lamps = outdoors?.lamps ?? [];
    putLamps(lamps);
    const values = {
      ...lighting,
      viewProjection: viewProjectionOf(camera),
      stillMatrix: outdoors?.shadows?.still.matrix ?? NO_SHADOWS,
      liveMatrix: outdoors?.shadows?.live.matrix ?? NO_SHADOWS,
      waveShift: (seconds / WAVE_SECONDS) % 1,
      cloudShift: (seconds / CLOUD_SECONDS) % 1,
      lampCount: lamps.length,
    };
    scope(values, draw);
  };
}
