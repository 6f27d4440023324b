// One tab plays at a time. Web Locks would do, but a page that is served over plain HTTP has none.
import { Refusal } from '@portalspace/common';

type Word = 'wanted' | 'saving' | 'yours' | 'kept';

/** A tab that is running answers far sooner. One that is frozen finds out when it next tries to save. */
const ANSWER_WAIT_MS = 250;
const SAVING_WAIT_MS = 10_000;
const KEPT =
  'This game is open in another tab, which has progress that it could not save. Go on there, or close it and try again.';

/** Resolves once no other tab has anything left to save. */
export function askOtherTabs(name: string): Promise<void> {
  const channel = new BroadcastChannel(name);
  return new Promise<void>((resolve, reject) => {
    let timer = setTimeout(resolve, ANSWER_WAIT_MS);
    channel.addEventListener('message', ({ data }: MessageEvent<Word>) => {
      if (data === 'yours') resolve();
      if (data === 'kept') reject(new Refusal(KEPT));
      if (data !== 'saving') return;
      clearTimeout(timer);
      timer = setTimeout(resolve, SAVING_WAIT_MS);
    });
    channel.postMessage('wanted' satisfies Word);
  }).finally(() => channel.close());
}

/** `leave` resolves with whether this tab has saved and stopped. */
export function yieldToOtherTabs(name: string, leave: () => Promise<boolean>): void {
  const channel = new BroadcastChannel(name);
  let isLeaving = false;
  async function answer(): Promise<void> {
    channel.postMessage('saving' satisfies Word);
    if (isLeaving) return;
    isLeaving = true;
    const hasLeft = await leave();
    channel.postMessage((hasLeft ? 'yours' : 'kept') satisfies Word);
    if (hasLeft) channel.close();
    isLeaving = false;
  }
  channel.addEventListener('message', ({ data }: MessageEvent<Word>) => void (data === 'wanted' && answer()));
}
