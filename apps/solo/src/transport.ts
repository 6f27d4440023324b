// The page's end of an exported game: a worker stands in for the server.
import type { ChannelListener, Transport } from '@portalspace/client';
import { ASSETS_PATH, MAP_PATH, WORLD_HEADER } from '@portalspace/protocol';
import { type GameThread, linkTo, type PageThread } from './link.ts';

export interface SoloListener {
  /** Why nothing is being saved, or nothing once all is well again. */
  onWarning(problem: string | undefined): void;
  /** The worker's code did not arrive, or did not run. */
  onFailure(error: Error): void;
}

/** `manifest` is relative to the page. The game starts to load at once. */
export function startSolo(manifest: string, { onWarning, onFailure }: SoloListener): Transport {
  const base = new URL('.', location.href).href;
  const mapUrl = `${base}${ASSETS_PATH}/${MAP_PATH}/`;
  const worker = new Worker(new URL('./worker/game-worker.ts', import.meta.url), { type: 'module' });
  const listeners: ChannelListener[] = [];
  let isUnsaved = false;
  const page: PageThread = {
    receive: (channel, frame) => listeners[channel].onFrame(frame),
    end: (channel) => listeners[channel].onClose(),
    warn(problem) {
      isUnsaved = problem !== undefined;
      onWarning(problem);
    },
  };
  const game = linkTo<GameThread>(worker, page);
  // The worker handles its own errors, so this is a script failing to arrive.
  worker.addEventListener('error', () => onFailure(new Error('The game could not be loaded. Check your connection.')));
  addEventListener('beforeunload', (event) => (isUnsaved ? event.preventDefault() : void game.save.asEvent()));
  document.addEventListener('visibilitychange', () => void game.save.asEvent());
  void game.start.asEvent(base, manifest);

  return {
    isStatic: true,
    async open(_url, listener) {
      const channel = listeners.push(listener) - 1;
      await game.open(channel);
      setTimeout(() => listener.onOpen());
      return {
        send: (frame) => void game.receive.asEvent(channel, frame.slice()),
        leave: () => game.end(channel, 'left'),
        drop: () => void game.end.asEvent(channel, 'dropped'),
      };
    },
    async fetch(url, init) {
      if (!url.startsWith(mapUrl)) return fetch(url, init);
      const answer = await game.readMap(url.slice(mapUrl.length), new Headers(init.headers).get(WORLD_HEADER) ?? '');
      return new Response(answer, { status: answer ? 200 : 404 });
    },
  };
}
