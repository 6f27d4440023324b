import { Refusal } from '@portalspace/common';
import { followLink, finishLink } from './account/links.ts';
import { enterWorld } from './enter-world.ts';
import { startHost } from './host.ts';
import { createPage } from './hud/page.tsx';
import { watchGamepads } from './input/gamepad.ts';
import { noticeOfBadLink, noticeOfFailure } from './notices.ts';
import { parsePageOptions } from './page-options.ts';
import { play } from './play.ts';
import { loadCollisionInWorker } from './view/world-view.ts';

const page = createPage(document.getElementById('page')!);
const gamepads = watchGamepads();

async function start(): Promise<void> {
  const options = parsePageOptions(location.search);
  page.set({ bare: !options.hud });
  options.name = (await followLink()) ?? options.name;
  const transport = await startHost({
    onWarning: (warning) => page.set({ warning }),
    onFailure: (error) => page.showNotice(noticeOfFailure(error)),
  });
  const { session, invite } = await enterWorld(page, options, { transport, loadCollision: loadCollisionInWorker });
  try {
    play(page, session, { ...options, invite }, gamepads);
    finishLink(page);
  } catch (error) {
    void session.close(); // or others would see an avatar that nobody steers
    throw error;
  }
}

start().catch((error: unknown) =>
  page.showNotice(error instanceof Refusal ? noticeOfBadLink(error) : noticeOfFailure(error)),
);
