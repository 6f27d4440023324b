import { checkFunction, checkMembers, type Owner, Registry, type Runner } from '@portalspace/plugin-host';
import type { RouteDefinition } from '@portalspace/sdk';

const ROUTE = /^(GET|POST|PUT|PATCH|DELETE) (\/[^\s?#]*)$/;
const ANSWER_MS_MAX = 10_000;
/** For one route. Further requests are turned away until some are answered. */
const OPEN_REQUESTS_MAX = 100;

export interface Route {
  isPublic: boolean;
  /** Never rejects. */
  answer(request: Request): Promise<Response>;
}

const keyOf = (method: string, plugin: string, path: string): string =>
  `${method} /plugins/${plugin}${path.replace(/\/+$/, '')}`;

function responseOf(result: unknown): Response {
  if (result instanceof Response) return result;
  return result === undefined ? new Response(null, { status: 204 }) : Response.json(result);
}

/** Plugins' HTTP routes. */
export class Routes {
  readonly #runner: Runner;
  readonly #routes = new Registry<Route>((name) => `The route ${name}`);

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  add(owner: Owner, route: string, definition: RouteDefinition): () => void {
    const match = ROUTE.exec(route);
    if (!match) throw new TypeError(`"${route}" cannot name a route. Write a method and a path, as in "GET /scores".`);
    if (/\/[:*]/.test(route))
      throw new TypeError(
        `"${route}" cannot name a route. A path is matched exactly, so put what varies in the query.`,
      );
    checkFunction(definition?.run, `The "run" of ${route}`);
    checkMembers(definition, ['public', 'run'], route);
    let open = 0;
    const answer = async (request: Request): Promise<Response> => {
      if (open >= OPEN_REQUESTS_MAX) return new Response('This route is busy.', { status: 503 });
      open++;
      return this.#answer(owner, route, () => definition.run(request)).finally(() => open--);
    };
    const key = keyOf(match[1], owner.plugin.name, match[2]);
    return this.#routes.add(owner, key, { isPublic: definition.public === true, answer });
  }

  find(method: string, plugin: string, path: string): Route | undefined {
    return this.#routes.get(keyOf(method, plugin, path))?.item;
  }

  #answer(owner: Owner, what: string, run: () => unknown): Promise<Response> {
    const answered = owner.promise<Response>((resolve) => {
      const refuse = (status: number, text: string) => () => resolve(new Response(text, { status }));
      const cancel = this.#runner.watchdog.afterAwake(ANSWER_MS_MAX, refuse(504, 'The plugin did not answer in time.'));
      this.#runner.later({
        owner,
        what,
        code: async () => resolve(responseOf(await run())),
        onFailure: refuse(500, "The plugin failed. The server's log has the details."),
      });
      return cancel;
    });
    return answered.catch(() => new Response('The plugin was unloaded. Try again.', { status: 503 }));
  }
}
