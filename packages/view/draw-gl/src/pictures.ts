import type { PicturePass } from '@portalspace/frame';
import { createBoundTexture, Unit } from './context.ts';
import { type PassKit, props } from './pass.ts';

/** The pictures that the water's surface reads. They follow the canvas's size. */
export interface Pictures {
  drawInto(target: PicturePass['target'], draw: () => void): void;
  destroy(): void;
}

interface Picture {
  draw(draw: () => void): void;
  destroy(): void;
}

export function createPictures({ gl, regl, preset }: PassKit): Pictures {
  const inViewport = regl(props(regl, 'viewport'));

  function createPicture(share: number, colorUnit: number, depthUnit: number): Picture {
    const [color, depth] = [
      [colorUnit, gl.LINEAR],
      [depthUnit, gl.NEAREST],
    ].map(([unit, filter]) =>
      createBoundTexture(gl, unit, gl.TEXTURE_2D, [
        [gl.TEXTURE_MIN_FILTER, filter],
        [gl.TEXTURE_MAG_FILTER, filter],
        [gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE],
        [gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE],
      ]),
    );
    const framebuffer = gl.createFramebuffer();
    let viewport = { x: 0, y: 0, width: 0, height: 0 };

    /** The framebuffer is bound. */
    function resize(width: number, height: number): void {
      viewport = { x: 0, y: 0, width, height };
      color.select();
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color.handle, 0);
      depth.select();
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.DEPTH_COMPONENT24,
        width,
        height,
        0,
        gl.DEPTH_COMPONENT,
        gl.UNSIGNED_INT,
        null,
      );
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.handle, 0);
    }

    return {
      draw(draw) {
        const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight].map((side) => Math.ceil(side * share));
        // regl believes that the canvas stays bound, and so leaves the binding alone.
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        if (width !== viewport.width || height !== viewport.height) resize(width, height);
        inViewport({ viewport }, draw);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      },
      destroy() {
        gl.deleteFramebuffer(framebuffer);
        for (const { handle } of [color, depth]) gl.deleteTexture(handle);
      },
    };
  }

  const pictures = {
    mirror: createPicture(preset.water.mirror, Unit.mirror, Unit.mirrorDepths),
    through: createPicture(preset.water.through, Unit.through, Unit.throughDepths),
  };
  return {
    drawInto: (target, draw) => pictures[target].draw(draw),
    destroy: () => Object.values(pictures).forEach((picture) => picture.destroy()),
  };
}
