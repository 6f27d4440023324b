// @ts-nocheck
// A plugin that moves Ada about, and watches for how long the server's thread is kept from its ticks.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { definePlugin } from 'portalspace';

/** A tick. A teleport then takes two more, or as long as its ground does. */
const STOP_SECONDS = 1 / 30;
/** A route must answer within 10 s. */
const ANSWER_SECONDS = 3;

export default definePlugin({
  name: 'guide',
  apiVersion: 1,
  setup(ctx) {
    const delays = monitorEventLoopDelay({ resolution: 2 });
    let trip;
    async function travel(stops) {
      for (const [at, { x, y }] of stops.entries()) {
        if (at > 0) await ctx.time.wait(STOP_SECONDS);
        const outcome = await ctx.players.find('Ada').teleport({ x, y });
        if (outcome !== 'arrived') throw new Error(`${x},${y} is ${outcome}`);
      }
      return true;
    }
    const routes = {
      async move(request) {
        trip = travel(await request.json());
        return routes.wait();
      },
      wait: () => Promise.race([trip, ctx.time.wait(ANSWER_SECONDS).then(() => false)]),
      watch() {
        delays.reset();
        return delays.enable();
      },
      rest() {
        delays.disable();
        return { stallMs: delays.max / 1e6 };
      },
    };
    for (const [name, run] of Object.entries(routes)) ctx.http.add(`POST /${name}`, { run });
  },
});
