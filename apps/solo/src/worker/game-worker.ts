// The thread that runs an exported game.
import { Refusal } from '@portalspace/common';
import { isOverWithin, messageOf, workerScripting } from '@portalspace/plugin-host';
import { startTickLoop, systemClock } from '@portalspace/runtime';
import { type GameThread, linkTo, type PageThread } from '../link.ts';
import { openBrowserSaves } from './browser-saves.ts';
import { Door, type Hosting } from './door.ts';
import { startGame } from './game.ts';
import { readMap } from './map.ts';
import { Site } from './site.ts';
import { askOtherTabs, yieldToOtherTabs } from './tabs.ts';

const REPLACED = 'You have opened this game in another tab, and it goes on there.';
const OVERTAKEN = `${REPLACED} What you did in this tab since then was not saved.`;
/** A browser that can save at all has done so by then. */
const LAST_SAVE_WAIT_MS = 2000;

const doors = new Map<number, Door>();
let hosting: Promise<Hosting>;

async function host(base: string, manifestPath: string): Promise<Hosting> {
  // Games under different paths of one host must not share their saves.
  const name = `portalspace:${new URL(base).pathname}`;
  const [site] = await Promise.all([Site.open(base, manifestPath), askOtherTabs(name)]);
  let stopTicks: (() => void) | undefined;
  const run = (): void => void (stopTicks = startTickLoop(systemClock, () => game.tick()));
  function end(message: string): void {
    stopTicks?.();
    for (const door of doors.values()) door.close('replaced', message);
    void page.warn.asEvent(undefined);
  }
  const saves = await openBrowserSaves(name, site.manifest.worlds, {
    onProblem: (problem) => void page.warn.asEvent(problem),
    onOvertaken: () => end(OVERTAKEN),
  });
  const game = await startGame(site, saves.storage);
  run();
  yieldToOtherTabs(name, async () => {
    stopTicks?.();
    const isSaved = await isOverWithin(workerScripting.watchdog, LAST_SAVE_WAIT_MS, game.first.runtime.saves.commit());
    if (isSaved) {
      saves.close();
      end(REPLACED);
    } else run();
    return isSaved;
  });
  return { game, site, enrol: saves.enrol };
}

function explain(error: unknown): string {
  if (!(error instanceof Refusal)) console.error(error);
  return error instanceof Refusal ? error.message : `The game could not start: ${messageOf(error)}`;
}

const offered: GameThread = {
  start(base, manifest) {
    hosting = host(base, manifest);
    hosting.catch(() => {}); // whoever opens a channel is told
  },
  async open(channel) {
    const door = new Door(await hosting.catch(explain), {
      send: (frame) => void page.receive.asEvent(channel, frame.slice()),
      end() {
        doors.delete(channel);
        void page.end.asEvent(channel);
      },
    });
    doors.set(channel, door);
  },
  receive: (channel, frame) => doors.get(channel)?.receive(frame),
  end: (channel, how) => doors.get(channel)?.end(how),
  save: () => void hosting.then(({ game }) => game.first.runtime.saves.commit()).catch(() => {}),
  readMap: async (path, worldId) => readMap(await hosting, path, worldId),
};
const page = linkTo<PageThread>(self, offered);

// A plugin's own timer may throw, and the game goes on.
addEventListener('error', (event) => {
  event.preventDefault();
  console.error(event.error);
});
