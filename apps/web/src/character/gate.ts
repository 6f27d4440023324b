import type { Session } from '@portalspace/client';
import { type Page, tellLocally } from '../hud/state.ts';
import { rendererLoaded } from '../view/device.ts';

/** Opens the character screen whenever the server sends the wardrobe. Its code is fetched the first time. */
export function watchWardrobe(page: Page, session: Session, onOpen: () => void): void {
  function close(): void {
    if (page.state.hud?.sheet === 'character') page.setHud({ sheet: undefined });
  }
  session.on('wardrobe', (wardrobe) => {
    const { world } = session;
    Promise.all([import('./screen.tsx'), rendererLoaded]).then(
      ([{ createScreen }]) => {
        if (session.world !== world) return;
        onOpen();
        page.setHud({ sheet: 'character', character: createScreen({ session, wardrobe, close }) });
      },
      () => tellLocally(page, 'The character screen could not be fetched. Reload the page, and try again.'),
    );
  });
  session.on('travelled', close);
  session.on('ui', ({ mayDress = true }) => mayDress || close());
}
