import type { SceneObject } from '@portalspace/dat';
import { CELL_METERS, createRandom } from '@portalspace/space';
import type { Growth } from '../land/ground-types.ts';
import type { Library } from '../library.ts';
import { repeat } from '@portalspace/kit/maths';
import { frameAt, modelOf } from '../mesh/models.ts';
import type { Prop } from '@portalspace/kit/mesh/prop';
import { birch, bush, cherry, maple, oak, pine, roseBush, snowPine } from '@portalspace/kit/flora/trees';
import {
  bluebells,
  boulder,
  crag,
  daisies,
  haystack,
  pebbles,
  poppies,
  reeds,
  stump,
  toadstools,
  tussock,
} from '@portalspace/kit/flora/undergrowth';

/** How many of each there are, on average, in the 24 m square around a vertex. */
const MIXES: Record<Growth, [Prop, number][]> = {
  nothing: [],
  pasture: [
    [oak, 0.16],
    [birch, 0.1],
    [bush, 0.6],
    [tussock, 3.4],
    [daisies, 0.6],
    [boulder, 0.07],
    [pebbles, 0.2],
  ],
  flowers: [
    [cherry, 0.12],
    [roseBush, 0.35],
    [daisies, 1.5],
    [poppies, 1.8],
    [bluebells, 0.8],
  ],
  broadleaf: [
    [oak, 2.3],
    [birch, 1.3],
    [bush, 1.2],
    [bluebells, 0.7],
    [toadstools, 0.4],
    [stump, 0.2],
    [boulder, 0.1],
  ],
  autumn: [
    [maple, 2.5],
    [birch, 1],
    [bush, 1],
    [toadstools, 0.8],
    [stump, 0.2],
  ],
  pines: [
    [pine, 3.8],
    [toadstools, 0.3],
    [boulder, 0.3],
    [stump, 0.2],
  ],
  snowPines: [
    [snowPine, 1.1],
    [boulder, 0.2],
  ],
  rocks: [
    [boulder, 0.5],
    [crag, 0.25],
    [pebbles, 0.8],
    [pine, 0.25],
  ],
  shore: [
    [reeds, 1.2],
    [pebbles, 0.6],
    [boulder, 0.12],
  ],
  farm: [
    [haystack, 0.35],
    [poppies, 0.6],
  ],
};

const SCENES_PER_GROWTH = 3;
/** Each rule has a plot of its own in a 4 by 4 grid about the vertex, so that no two things grow from one spot. */
const PLOTS_PER_SIDE = 4;
const PLOT_METERS = CELL_METERS / PLOTS_PER_SIDE;
const PLOT_MARGIN_METERS = 1;

function ruleOf(modelId: number, frequency: number, plot: number): SceneObject {
  const [x, y] = [plot % PLOTS_PER_SIDE, Math.floor(plot / PLOTS_PER_SIDE)].map(
    (index) => index * PLOT_METERS - CELL_METERS / 2 + PLOT_MARGIN_METERS,
  );
  const displace = PLOT_METERS - 2 * PLOT_MARGIN_METERS;
  const sizes = { minScale: 0.75, maxScale: 1.35, maxRotation: 360, minSlope: 0.76, maxSlope: 1.01 };
  return {
    modelId,
    frame: frameAt([x, y, 0]),
    frequency,
    displaceX: displace,
    displaceY: displace,
    ...sizes,
    align: 0,
    orient: 0,
    weenie: 0,
  };
}

/** Returns the ids of the Scenes from which a vertex of that growth draws one. */
export function addScenes(library: Library, growth: Growth): number[] {
  const rules = MIXES[growth].flatMap(([prop, count]) => {
    const copies = Math.ceil(count / 0.7);
    return repeat(copies, () => ({ modelId: modelOf(library, prop), frequency: count / copies }));
  });
  const random = createRandom(rules.length);
  return repeat(rules.length > 0 ? SCENES_PER_GROWTH : 0, () => {
    const plots = repeat(PLOTS_PER_SIDE * PLOTS_PER_SIDE, (plot) => plot);
    const objects = rules.map(({ modelId, frequency }) =>
      ruleOf(modelId, frequency, plots.splice(Math.floor(random() * plots.length), 1)[0]),
    );
    return library.add('Scene', (id) => ({ id, objects }));
  });
}
