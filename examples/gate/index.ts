import { definePlugin } from 'portalspace';
import { tourService } from '../tour/index.ts';

const OPEN_SECONDS = 30;

export default definePlugin({
  name: 'gate',
  apiVersion: 1,
  dependencies: ['tour'],
  setup(ctx) {
    const tour = ctx.services.get(tourService);
    const { x, y } = ctx.world.spawn;
    const shut = { animation: 'off', solid: { width: 2.5, depth: 0.4, height: 3 } };
    const gate = ctx.entities.spawn({ model: 'bundled:gate', at: { x, y: y + 3 }, ...shut });
    const lever = ctx.entities.spawn({ model: 'bundled:lever', at: { x: x + 2, y: y + 1 }, prompt: 'Pull the lever' });

    let cancelClosing: (() => void) | undefined;
    ctx.entities.onUse(lever, () => {
      lever.set({ animation: 'on' });
      gate.set({ animation: 'on', solid: false });
      cancelClosing?.();
      cancelClosing = ctx.time.after(OPEN_SECONDS, () => {
        lever.set({ animation: 'off' });
        gate.set(shut);
      });
    });

    const portal = ctx.entities.spawn({ model: 'bundled:portal', at: { x, y: y + 6 }, glow: { color: '#a6f' } });
    ctx.triggers.add({
      at: portal.position,
      radius: 1,
      onEnter: (player) => (tour.hasFinished(player) ? player.teleport('peak') : player.tell('Take the tour first.')),
    });
  },
});
