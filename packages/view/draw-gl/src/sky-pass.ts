import { type Frame, pictureToWorldOf, type SkyPass } from '@portalspace/frame';
import type { BufferCache } from './buffers.ts';
import { createBatchDraws, propsOf } from './model-pass.ts';
import { createDraws, type Draws, type PassKit, PREMULTIPLIED_BLEND, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { backdropShaders, skyObjectShaders } from './shaders/sky.ts';

/** The sky lies at the far depth, so it fills only what the world has left. */
const BEHIND_ALL = { func: 'lequal', mask: false };

export function createSkyPass(kit: PassKit, buffers: BufferCache): (frame: Frame, pass: SkyPass) => void {
  const corner = kit.regl.buffer([-1, -1, 3, -1, -1, 3]);
  const [drawGradient, drawOwnSky] = [false, true].map((OWN_SKY): Draws<{ count: number; pictureToWorld: number[] }> =>
    createDraws(kit, {
      ...programOf(kit, backdropShaders, { OWN_SKY }),
      attributes: { corner },
      uniforms: props(kit.regl, 'pictureToWorld'),
      depth: BEHIND_ALL,
    }),
  );
  const pipeline = { ...programOf(kit, skyObjectShaders), depth: BEHIND_ALL, blend: PREMULTIPLIED_BLEND };
  const drawObjects = createBatchDraws<{ scroll: number[]; overrides: number[] }>(kit, pipeline, [
    'scroll',
    'overrides',
  ]);

  return ({ camera, lighting, seconds }, { objects }) => {
    const pictureToWorld = pictureToWorldOf(camera);
    (lighting.ownSky ? drawOwnSky : drawGradient)([{ count: 3, pictureToWorld }]);
    drawObjects(
      objects.map(({ batch, state: { scroll, opacity, luminosity = -1, diffuse = -1 } }) => ({
        ...propsOf(buffers, batch, { first: 0, count: batch.mesh.indices.length }),
        scroll: scroll.map((velocity) => (velocity * seconds) % 1),
        overrides: [opacity, luminosity, diffuse],
      })),
    );
  };
}
