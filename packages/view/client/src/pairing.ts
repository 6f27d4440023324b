import type { ClientMessage } from '@portalspace/protocol';

type Send = (messages: readonly ClientMessage[]) => void;

/**
 * A frame costs the server far more than what is in it, so the messages of every tick travel two to a frame. Anything
 * else goes at once, behind the one that was waiting.
 */
export function pairTicks(sendFrame: Send): Send {
  let waiting: ClientMessage | undefined;
  return (messages) => {
    const [{ type }] = messages;
    if (!waiting && messages.length === 1 && (type === 'input' || type === 'seen')) {
      waiting = messages[0];
      return;
    }
    sendFrame(waiting ? [waiting, ...messages] : messages);
    waiting = undefined;
  };
}
