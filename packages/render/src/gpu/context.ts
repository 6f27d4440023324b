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
} as const;

/** regl over a WebGL 2 context. It looks for WebGL 1 extensions, so the core features are shown to it as those. */
export function createReglOn(gl: WebGL2RenderingContext): Regl {
  const { getExtension, getActiveAttrib, getActiveUniform } = WebGL2RenderingContext.prototype;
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
  const samplers: number[] = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_SHADOW];
  Object.assign(gl, {
    getExtension: (name: string): unknown => core[name.toLowerCase()] ?? Reflect.apply(getExtension, gl, [name]),
    // Some drivers list `gl_InstanceID`, for which regl would demand a buffer.
    getActiveAttrib(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const info = getActiveAttrib.call(gl, program, index);
      return info?.name.startsWith('gl_') ? null : info;
    },
    // regl then sets a sampler as a plain unit number.
    getActiveUniform(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const info = getActiveUniform.call(gl, program, index);
      // The members of a block have no location, and are kept from it.
      if (info && gl.getUniformLocation(program, info.name) === null) return null;
      return info && samplers.includes(info.type) ? { name: info.name, size: info.size, type: gl.INT } : info;
    },
  });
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
