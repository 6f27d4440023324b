import { definePlugin } from 'portalspace';

/** Shows that plugins hear of the world: on being disabled, it logs how many entities it was told of. */
export default definePlugin({
  name: 'smoke',
  apiVersion: 1,
  setup(ctx) {
    let seen = 0;
    ctx.events.on('entitySpawned', () => seen++);
    ctx.onDispose(() => ctx.log.info(`smoke saw ${seen} entities`));
  },
});
