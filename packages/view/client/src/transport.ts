/** What a transport reports of one channel. It calls none of these in the turn of the event loop that opens it. */
export interface ChannelListener {
  onOpen(): void;
  onFrame(frame: Uint8Array): void;
  /** The channel has ended, or never opened. Further calls are ignored. */
  onClose(): void;
}

/** Carries binary frames both ways, whole and in order. */
export interface Channel {
  /** A frame that is sent while the channel is not open is dropped. Its memory may be reused once this returns. */
  send(frame: Uint8Array): void;
  /** Tells the server that the player is leaving. It resolves once the channel has ended. */
  leave(): Promise<void>;
  /** Ends the channel at once, without leaving, so that the avatar waits for its player. */
  drop(): void;
}

/** How a client reaches a server: a channel for the protocol's frames, and requests for assets. */
export interface Transport {
  /** `url` is the server's socket, with the scheme of its address. */
  open(url: URL, listener: ChannelListener): Promise<Channel>;
  fetch(this: void, url: string, init: RequestInit): Promise<Response>;
  /** The assets lie on a static host, as `portalspace export` writes them. */
  isStatic?: boolean;
}

const CLOSE_LEAVING = 1000;
const CLOSE_DROPPING = 4000;
const CLOSE_WAIT_MS = 2000;

/** Node 20 has no WebSocket of its own. */
async function findWebSocket(): Promise<typeof WebSocket> {
  return globalThis.WebSocket ?? ((await import('ws')).default as unknown as typeof WebSocket);
}

async function openWebSocket(url: URL, listener: ChannelListener): Promise<Channel> {
  const socket = new (await findWebSocket())(url.href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  const closed = new Promise((resolve) => socket.addEventListener('close', resolve));
  socket.addEventListener('open', () => listener.onOpen());
  socket.addEventListener('message', ({ data }) => listener.onFrame(new Uint8Array(data as ArrayBuffer)));
  socket.addEventListener('error', () => listener.onClose());
  socket.addEventListener('close', () => listener.onClose());

  function drop(): void {
    socket.close(CLOSE_DROPPING);
    (socket as { terminate?(): void }).terminate?.(); // ws would keep the process alive, waiting for an answer
  }

  return {
    send(frame) {
      if (socket.readyState === socket.OPEN) socket.send(frame as Uint8Array<ArrayBuffer>);
    },
    async leave() {
      socket.close(CLOSE_LEAVING);
      let timer: ReturnType<typeof setTimeout> | undefined;
      await Promise.race([closed, new Promise((resolve) => (timer = setTimeout(resolve, CLOSE_WAIT_MS)))]);
      clearTimeout(timer);
      drop();
    },
    drop,
  };
}

export const webTransport: Transport = { open: openWebSocket, fetch: (url, init) => fetch(url, init) };
