// While something that glows is in view, the picture is drawn off screen, where its alpha can say what does.
import { createBoundTexture, Unit } from './context.ts';
import { createDraws, type Draws, type PassKit, PREMULTIPLIED_BLEND, props } from './pass.ts';
import { growShaders, joinShaders, shrinkShaders } from './shaders/bloom.ts';
import { programOf } from './shaders/common.ts';

export interface Bloom {
  /** Runs the draws of a whole picture, and puts that on the canvas with its glow. */
  around(draw: () => void): void;
  /** Call between frames. */
  sweep(): void;
  destroy(): void;
}

interface Viewport {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Target {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
  viewport: Viewport;
}

interface Targets {
  /** It has the canvas's samples, depth and stencil. */
  drawn: WebGLFramebuffer;
  /** The scene, and then its spilled light at half the size each time. */
  chain: Target[];
  destroy(): void;
}

/** The smallest picture is about this high, so that light spills over the same share of the view at any size. */
const SMALLEST_PIXELS = 16;
/** The targets take as much memory as the canvas, so they go when nothing has glowed for this long. */
const IDLE_FRAMES_MAX = 600;

/** Call it with the canvas bound. */
function createTargets(gl: WebGL2RenderingContext, width: number, height: number): Targets {
  const samples = Math.min(gl.getParameter(gl.SAMPLES) as number, gl.getParameter(gl.MAX_SAMPLES) as number);
  const drawn = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
  const renderbuffers = [
    [gl.RGBA8, gl.COLOR_ATTACHMENT0],
    [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT],
  ].map(([format, attachment]) => {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    return renderbuffer;
  });
  const halvings = Math.max(1, Math.round(Math.log2(height / SMALLEST_PIXELS)));
  const chain = Array.from({ length: 1 + halvings }, (_, level): Target => {
    const viewport = { x: 0, y: 0, width: Math.max(1, width >> level), height: Math.max(1, height >> level) };
    const { handle: texture } = createBoundTexture(gl, Unit.bloomSource, gl.TEXTURE_2D, [
      [gl.TEXTURE_MIN_FILTER, gl.LINEAR],
      [gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE],
      [gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE],
    ]);
    gl.texStorage2D(gl.TEXTURE_2D, 1, level === 0 ? gl.RGBA8 : gl.RGBA16F, viewport.width, viewport.height);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer, viewport };
  });
  return {
    drawn,
    chain,
    destroy() {
      for (const framebuffer of [drawn, ...chain.map((target) => target.framebuffer)])
        gl.deleteFramebuffer(framebuffer);
      for (const renderbuffer of renderbuffers) gl.deleteRenderbuffer(renderbuffer);
      for (const { texture } of chain) gl.deleteTexture(texture);
    },
  };
}

/** On a device that cannot draw into half floats, nothing glows. */
export function createBloom(kit: PassKit): Bloom {
  const { gl, regl } = kit;
  if (!gl.getExtension('EXT_color_buffer_float') && !gl.getExtension('EXT_color_buffer_half_float'))
    return { around: (draw) => draw(), sweep() {}, destroy() {} };
  type Step = Draws<{ count: number; viewport: Viewport }>;
  const corner = regl.buffer([-1, -1, 3, -1, -1, 3]);
  const createStep = (pipeline: object): Step =>
    createDraws(kit, { ...props(regl, 'viewport'), attributes: { corner }, depth: { enable: false }, ...pipeline });
  const [extract, shrink] = [true, false].map((FIRST) => createStep(programOf(kit, shrinkShaders, { FIRST })));
  const grow = createStep({ ...programOf(kit, growShaders), blend: PREMULTIPLIED_BLEND });
  const join = createStep(programOf(kit, joinShaders));
  let targets: Targets | undefined;
  let idleFrames = 0;

  function bind(unit: number, { texture }: Target): void {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }

  /** regl believes that the canvas stays bound, and so leaves the binding alone. */
  function run(step: Step, from: Target, framebuffer: WebGLFramebuffer | null, viewport: Viewport): void {
    bind(Unit.bloomSource, from);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    step([{ count: 3, viewport }]);
  }

  function destroy(): void {
    targets?.destroy();
    targets = undefined;
  }

  return {
    around(draw) {
      const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
      if (targets?.chain[0].viewport.width !== width || targets.chain[0].viewport.height !== height) destroy();
      const { drawn, chain } = (targets ??= createTargets(gl, width, height));
      idleFrames = 0;
      gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
      draw();
      // The last pass may have left a scissor box, which a blit obeys.
      regl.poll();
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, chain[0].framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      for (let i = 1; i < chain.length; i++)
        run(i === 1 ? extract : shrink, chain[i - 1], chain[i].framebuffer, chain[i].viewport);
      for (let i = chain.length - 2; i > 0; i--) run(grow, chain[i + 1], chain[i].framebuffer, chain[i].viewport);
      bind(Unit.bloomScene, chain[0]);
      run(join, chain[1], null, chain[0].viewport);
    },
    sweep() {
      if (++idleFrames > IDLE_FRAMES_MAX) destroy();
    },
    destroy,
  };
}
