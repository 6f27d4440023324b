// Figures that go round in circles at all paces. A quarter look at another, and a quarter flinch. Each waves now and then.
import type { Plugin, SpawnedEntity } from '@portalspace/sdk';

const COLUMNS = 10;
const SPACING_METERS = 1.8;
const WAVE_TICKS = 240;

export default {
  name: 'crowd',
  apiVersion: 1,
  async setup(ctx) {
    await ctx.animations.load('crowd', 'crowd.yaml');
    const figures: SpawnedEntity[] = [];
    function spawn(index: number): SpawnedEntity {
      const row = Math.floor(index / COLUMNS);
      // The rows widen as the view does.
      const x = ((index % COLUMNS) - (COLUMNS - 1) / 2) * Math.min(SPACING_METERS, 0.6 + 0.2 * row);
      const figure = ctx.entities.spawn({
        model: 'plugin:crowd/figure.glb',
        at: { x, y: 6 + SPACING_METERS * row },
        animationTree: 'crowd',
        lookAt: index % 4 === 1 ? figures[index - 1] : undefined,
      });
      if (index % 4 === 2) figure.setParameters({ pain: 0.5 });
      return figure;
    }
    ctx.http.add('GET /figures', {
      public: true,
      async run(request) {
        const count = Number(new URL(request.url).searchParams.get('count'));
        await ctx.inTick(() => {
          while (figures.length < count) figures.push(spawn(figures.length));
        });
        return new Response('');
      },
    });
    let footsteps = 0;
    ctx.events.on('animationEvent', () => footsteps++);
    ctx.http.add('GET /footsteps', { public: true, run: () => footsteps });
    ctx.events.on('tick', (tick) => {
      figures.forEach((figure, index) => {
        const forward = 0.1 + 0.1 * (index % 7);
        if ((tick + index) % 3 === 0) figure.steer({ forward, run: true, heading: 40 * index + 16 * forward * tick });
        if ((tick + 37 * index) % WAVE_TICKS === 0) figure.setParameters({ hello: true });
      });
    });
  },
} satisfies Plugin;
