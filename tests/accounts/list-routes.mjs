// Preloaded into a server, it prints every route that is registered.
import { subscribe } from 'node:diagnostics_channel';

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.addHook('onRoute', ({ method, url }) => {
    for (const each of [method].flat()) console.error(`Route: ${each} ${url}`);
  });
});
