import type { Strays } from '@portalspace/plugin-host';
import type { Game } from '@portalspace/runtime';

export type GameStrays = Pick<Strays, 'isPluginRunning' | 'originOf' | 'describe' | 'claim'>;

/** Finds the plugin behind an error in whichever world it runs. */
export function straysOf(game: Game): GameStrays {
  const all = (): Strays[] => Array.from(game.all(), ({ runtime }) => runtime.plugins.host.strays);
  return {
    get isPluginRunning() {
      return all().some((strays) => strays.isPluginRunning);
    },
    originOf: (error) =>
      all()
        .find((strays) => strays.originOf(error))
        ?.originOf(error),
    describe: (error) =>
      all()
        .find((strays) => strays.originOf(error))
        ?.describe(error) ?? error.message,
    claim: (error) => all().some((strays) => strays.claim(error)),
  };
}
