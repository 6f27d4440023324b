import type { SceneLight, SceneNode } from '@portalspace/gltf/scene';
import { headingOf, normalize, times, type Vec3 } from '@portalspace/space';
import type { Lamp } from '@portalspace/space/scene';
import type { Layout, Sun } from '../../layout.ts';
import { type Frame, frameOf } from './axes.ts';

/** A light with no range reaches so many metres for each root of its intensity. */
const REACH_METERS = 6;
const GAMMA = 2.2;

/** Its hue as a screen shows it. */
const colorOf = ({ color }: SceneLight): Vec3 => color.map((share) => Math.max(0, share) ** (1 / GAMMA)) as Vec3;

/** Exporters write anything from 1 to 50,000 for a lamp that lights a room, so that range is pressed together. */
const intensityOf = ({ intensity }: SceneLight): number => 2.5 * intensity ** 0.25;

function lampOf(light: SceneLight, [, , back, position]: Frame, scale: number): Lamp {
  const intensity = intensityOf(light);
  return {
    position,
    color: colorOf(light),
    intensity: intensity * scale * scale,
    reachMeters: scale * (light.range || REACH_METERS * Math.sqrt(intensity)),
    isAlwaysLit: true,
    ...(light.type === 'spot' && {
      cone: { axis: times(normalize(back), -1), cosine: Math.cos(light.outerConeRadians) },
    }),
  };
}

function sunOf(light: SceneLight, [, , back]: Frame): Sun {
  const [east, north, up] = normalize(back);
  return { heading: headingOf(east, north), pitch: (Math.asin(up) * 180) / Math.PI, color: colorOf(light) };
}

/** The sun is the brightest of the directional lights that shine downwards. */
export function lightsOf(nodes: SceneNode[], scale: number): Pick<Layout, 'lamps' | 'sun'> {
  const lit = nodes.flatMap(({ light, matrix }) =>
    light && light.intensity > 0 ? { light, frame: frameOf(matrix, scale) } : [],
  );
  return {
    lamps: lit.flatMap(({ light, frame }) => (light.type === 'directional' ? [] : lampOf(light, frame, scale))),
    sun: lit
      .filter(({ light }) => light.type === 'directional')
      .toSorted((a, b) => b.light.intensity - a.light.intensity)
      .map(({ light, frame }) => sunOf(light, frame))
      .find(({ pitch }) => pitch > 0),
  };
}
