import createRegl, { type Regl } from 'regl';

/** Texture units, for the textures that WebGL 1, and so regl, has no word for. regl itself uses none. */
export const Unit = {
  instances: 8,
  imageTable: 9,
  /** And the two after it. */
  imageTiers: 10,
  terrain: 13,
  noise: 14,
  stillShadows: 6,
  liveShadows: 7,
  mirror: 2,
  mirrorDepths: 3,
  through: 4,
  throughDepths: 5,
  /** These three are bound anew for each draw that reads them. */
  meshData: 15,
  bloomSource: 0,
  bloomScene: 1,
} as const;

/** By their names in the shaders. */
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
  mirror: Unit.mirror,
  through: Unit.through,
  throughDepths: Unit.throughDepths,
  meshData: Unit.meshData,
  bloomSource: Unit.bloomSource,
  bloomScene: Unit.bloomScene,
};

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** regl over a WebGL 2 context. It looks for WebGL 1 extensions, so the core features are shown to it as those. */
export function createReglOn(gl: WebGL2RenderingContext): Regl {
  const { getExtension, getActiveAttrib, getActiveUniform, linkProgram } = WebGL2RenderingContext.prototype;
  const core: Record<string, object> = {
    angle_instanced_arrays: {
      drawArraysInstancedANGLE: gl.drawArraysInstanced.bind(gl),
      drawElementsInstancedANGLE: gl.drawElementsInstanced.bind(gl),
      vertexAttribDivisorANGLE: gl.vertexAttribDivisor.bind(gl),
    },
    oes_vertex_array_object: {
      createVertexArrayOES: gl.createVertexArray.bind(gl),
      bindVertexArrayOES: gl.bindVertexArray.bind(gl),
      deleteVertexArrayOES: gl.deleteVertexArray.bind(gl),
    },
    oes_element_index_uint: {},
  };
  Object.assign(gl, {
    getExtension: (name: string): unknown => core[name.toLowerCase()] ?? Reflect.apply(getExtension, gl, [name]),
    // Some drivers list `gl_InstanceID`, for which regl would demand a buffer.
    getActiveAttrib(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const info = getActiveAttrib.call(gl, program, index);
      return info?.name.startsWith('gl_') ? null : info;
    },
    // A sampler never changes its unit, so it is set once. regl would set it for every command.
    linkProgram(program: WebGLProgram): void {
      linkProgram.call(gl, program);
      gl.useProgram(program);
      for (const [name, unit] of Object.entries(SAMPLERS)) gl.uniform1i(gl.getUniformLocation(program, name), unit);
    },
    // Samplers are kept from regl, and so are the members of a block, which have no location.
    getActiveUniform(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const info = getActiveUniform.call(gl, program, index);
      return info && !(info.name in SAMPLERS) && gl.getUniformLocation(program, info.name) ? info : null;
    },
  });
  // Direct3D and Metal take a `flat` varying from a triangle's first vertex, and are slow to pretend otherwise.
  const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  return createRegl({ gl, extensions: Object.keys(core) });
}

/** A texture that stays bound to its unit. */
export interface BoundTexture {
  handle: WebGLTexture;
  /** Makes it the one that texture calls act on. */
  select(): void;
}

export function createBoundTexture(
  gl: WebGL2RenderingContext,
  unit: number,
  target: number,
  parameters: [name: number, value: number][],
): BoundTexture {
  const handle = gl.createTexture();
  const select = (): void => gl.activeTexture(gl.TEXTURE0 + unit);
  select();
  gl.bindTexture(target, handle);
  for (const [name, value] of parameters) gl.texParameteri(target, name, value);
  return { handle, select };
}
