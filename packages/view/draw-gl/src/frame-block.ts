// What holds for a whole frame is one uniform block, set once. regl would set each uniform again for every command.
import { type Frame, shiftsAt, STREET_LAMPS_MAX, viewProjectionOf } from '@portalspace/frame';

/** Puts every point outside the map, where there is no shadow. */
const NO_SHADOWS = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 1];
const ALL_AROUND = [0, 0, 0, -2];

/** In floats, as std140 has them. */
const TYPES = {
  float: { size: 1, alignment: 1 },
  vec3: { size: 3, alignment: 4 },
  vec4: { size: 4, alignment: 4 },
  mat4: { size: 16, alignment: 4 },
};

/** A frame, or one of the water's pictures within it. */
type View = Frame & { viewProjection?: number[] };

interface Member {
  name: string;
  type: keyof typeof TYPES;
  /** Makes it an array, of `vec4` or `mat4`. */
  length?: number;
  read(view: View): readonly number[];
}

const LIGHTING_VECTORS = [
  'sunDirection',
  'sunlight',
  'terrainAmbient',
  'modelAmbient',
  'roomAmbient',
  'horizon',
  'zenith',
  'glow',
] as const;

const MEMBERS: Member[] = [
  { name: 'viewProjection', type: 'mat4', read: (view) => view.viewProjection ?? viewProjectionOf(view.camera) },
  { name: 'stillMatrix', type: 'mat4', read: ({ shadowMatrices }) => shadowMatrices?.still ?? NO_SHADOWS },
  { name: 'liveMatrix', type: 'mat4', read: ({ shadowMatrices }) => shadowMatrices?.live ?? NO_SHADOWS },
  ...LIGHTING_VECTORS.map((name): Member => ({ name, type: 'vec3', read: ({ lighting }) => lighting[name] })),
  { name: 'fog', type: 'vec4', read: ({ lighting }) => lighting.fog },
  { name: 'night', type: 'float', read: ({ lighting }) => [lighting.night] },
  { name: 'clouds', type: 'float', read: ({ lighting }) => [lighting.clouds] },
  { name: 'veil', type: 'float', read: ({ lighting }) => [lighting.veil] },
  { name: 'waveShift', type: 'float', read: ({ seconds }) => [shiftsAt(seconds).waves] },
  { name: 'cloudShift', type: 'float', read: ({ seconds }) => [shiftsAt(seconds).clouds] },
  { name: 'lampCount', type: 'float', read: ({ lamps }) => [lamps.length] },
  {
    name: 'lampPlaces',
    type: 'vec4',
    length: STREET_LAMPS_MAX,
    read: ({ lamps }) => lamps.flatMap(({ position, reachMeters }) => [...position, reachMeters]),
  },
  {
    name: 'lampColors',
    type: 'vec4',
    length: STREET_LAMPS_MAX,
    read: ({ lamps }) => lamps.flatMap(({ color, intensity }) => [...color, intensity]),
  },
  {
    name: 'lampCones',
    type: 'vec4',
    length: STREET_LAMPS_MAX,
    read: ({ lamps }) => lamps.flatMap(({ cone }) => (cone ? [...cone.axis, cone.cosine] : ALL_AROUND)),
  },
];

/** Every shader has it. */
export const FRAME_BLOCK = /* glsl */ `
layout(std140) uniform Frame {
${MEMBERS.map(({ name, type, length }) => `  ${type} ${name}${length ? `[${length}]` : ''};`).join('\n')}
};
`;

/** Returns a function that fills the block. Its buffer serves a context for good. */
export function createFrameBlock(gl: WebGL2RenderingContext): (view: View) => void {
  let end = 0;
  const offsets = MEMBERS.map(({ type, length = 1 }) => {
    const { size, alignment } = TYPES[type];
    const offset = alignment * Math.ceil(end / alignment);
    end = offset + size * length;
    return offset;
  });
  const floats = new Float32Array(end);
  const inherited = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0) as WebGLBuffer | null;
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, inherited ?? gl.createBuffer());
  gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  return (view) => {
    MEMBERS.forEach((member, i) => floats.set(member.read(view), offsets[i]));
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, floats);
  };
}
