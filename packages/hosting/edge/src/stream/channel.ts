/** `stream` may lose messages, and a keyframe makes up for them. `reliable` delivers each message once and in order. */
export type Lane = 'stream' | 'reliable';

export interface ChannelListener {
  /** The listener may keep the bytes. */
  message(bytes: Uint8Array, lane: Lane): void;
  /** The other end has gone, or closed the channel. */
  closed(): void;
}

/**
 * Plain bytes between an owner and an edge, over any transport. A `stream` message that is not lost must arrive before
 * the `reliable` ones that were sent after it, or it counts as lost. A keyframe can be several megabytes.
 */
export interface Channel {
  /** The channel may keep the bytes. It never throws, and after `close` it does nothing. */
  send(bytes: Uint8Array, lane: Lane): void;
  /** Called once, before anything arrives. */
  listen(listener: ChannelListener): void;
  close(): void;
}

/** Two ends within one process. Messages arrive in a later microtask, but for those of the stream that `loses` picks. */
export function createChannelPair(loses: (bytes: Uint8Array) => boolean = () => false): [Channel, Channel] {
  const listeners: (ChannelListener | undefined)[] = [];
  let isOpen = true;
  const end = (own: number): Channel => ({
    send(bytes, lane) {
      if (isOpen && !(lane === 'stream' && loses(bytes)))
        queueMicrotask(() => listeners[1 - own]?.message(bytes, lane));
    },
    listen: (listener) => void (listeners[own] = listener),
    close() {
      if (isOpen) queueMicrotask(() => listeners[1 - own]?.closed());
      isOpen = false;
    },
  });
  return [end(0), end(1)];
}
