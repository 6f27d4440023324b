import type { FastifyInstance } from 'fastify';

/** An `id` is a world's, and stands for its owner. `anywhere` is for a file that never changes, and that only the nodes which use it have. */
export type Destination = 'here' | 'home' | 'anywhere' | { id: string };

/** `world` is the owner of the world that `locateAsked` gives. */
type Choice = Destination | 'world';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Which node of a cluster answers. It is asked again until that node has been found. */
    at?: Choice | ((request: FastifyRequest) => Choice | Promise<Choice>);
  }
}

/** Options for a route that reads or writes what only the home node has. */
export const AT_HOME = { config: { at: 'home' } } as const;

/** Sends all the routes that are added to this part of the server from now on to one kind of node. */
export function answerAllAt(app: FastifyInstance, at: 'home' | 'world'): void {
  app.addHook('onRoute', (route) => void (route.config = { ...route.config, at }));
}
