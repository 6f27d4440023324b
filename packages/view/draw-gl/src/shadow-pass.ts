import type { ShadowPass, ShadowSetting } from '@portalspace/frame';
import type { BufferCache } from './buffers.ts';
import { createBoundTexture, Unit } from './context.ts';
import { createModelDraws } from './model-pass.ts';
import { type PassKit, props } from './pass.ts';
import { casterShaders } from './shaders/model.ts';

export interface ShadowDrawer {
  draw(pass: ShadowPass): void;
  destroy(): void;
}

export function createShadowPass(kit: PassKit, buffers: BufferCache): ShadowDrawer {
  const { gl, regl, preset } = kit;
  const polygonOffset = { enable: true, offset: { factor: 1.5, units: 2 } };
  const drawCasters = createModelDraws(kit, buffers, { plain: casterShaders }, { polygonOffset });
  const inMap = regl({ ...props(regl, 'viewport'), uniforms: props(regl, 'shadowMatrix') });

  function createMap(unit: number, { pixels }: ShadowSetting): ShadowDrawer {
    const { handle } = createBoundTexture(gl, unit, gl.TEXTURE_2D, [
      [gl.TEXTURE_MIN_FILTER, gl.LINEAR],
      [gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE],
      [gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE],
      [gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE],
    ]);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, pixels, pixels);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, handle, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    const viewport = { x: 0, y: 0, width: pixels, height: pixels };
    return {
      draw({ matrix, casters }) {
        inMap({ viewport, shadowMatrix: matrix }, () => {
          // regl believes that the canvas stays bound, and so leaves the binding alone.
          gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
          regl.clear({ depth: 1 });
          drawCasters(casters, 'solid');
          gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        });
      },
      destroy() {
        gl.deleteFramebuffer(framebuffer);
        gl.deleteTexture(handle);
      },
    };
  }

  const maps = {
    still: createMap(Unit.stillShadows, preset.stillShadows),
    live: createMap(Unit.liveShadows, preset.liveShadows),
  };
  return {
    draw: (pass) => maps[pass.map].draw(pass),
    destroy: () => Object.values(maps).forEach((map) => map.destroy()),
  };
}
