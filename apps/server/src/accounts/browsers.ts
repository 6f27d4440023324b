// A cookie tells one browser from another, whatever name is typed in it. It grants nothing that a token does.
import { DAY_MS, hashSecret, newSecret } from '@portalspace/accounts';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const NAME = 'portalspace-browser';
const PATTERN = new RegExp(`(?:^|; )${NAME}=([\\w-]{32})(?:;|$)`);
/** The longest that browsers allow. Each visit renews it. */
const LIFE_SECONDS = (400 * DAY_MS) / 1000;
const PAGES = /^\/(?:index\.html|admin)?(?:\?|$)/;

const cookieOf = ({ headers }: FastifyRequest): string | undefined => PATTERN.exec(headers.cookie ?? '')?.[1];

/** A short hash of the cookie, which is all that the store sees of it. */
export function browserOf(request: FastifyRequest): string | undefined {
  const cookie = cookieOf(request);
  return cookie && hashSecret(cookie).slice(0, 12);
}

export function markBrowsers(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    if (PAGES.test(request.url)) {
      // Without a Path it holds for the page's folder, whatever a proxy has stripped from that.
      const cookie = `${NAME}=${cookieOf(request) ?? newSecret()}; Max-Age=${LIFE_SECONDS}; HttpOnly; SameSite=Lax`;
      void reply.header('set-cookie', cookie);
    }
    done();
  });
}
