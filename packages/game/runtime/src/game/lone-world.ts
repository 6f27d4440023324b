import type { Logger } from '@portalspace/common';
import type { GamePort } from '@portalspace/plugin-api';
import { explainNoTemplate, explainNoWorld } from './names.ts';

/** For a runtime that is no part of a `Game`: there is nowhere else to go, and nobody to hear. */
export function createLonePort(id: string, countPlayers: () => number, log: Logger): GamePort {
  return {
    templates: [],
    list: () => [{ id, template: undefined, players: countPlayers() }],
    open: (template) => Promise.reject(new Error(explainNoTemplate(template, [id], []))),
    close: () => Promise.resolve(false),
    travel(_playerId, to) {
      log.warn({}, explainNoWorld(to, [id], []));
      return Promise.resolve('unreachable');
    },
    send() {},
    wake() {},
  };
}
