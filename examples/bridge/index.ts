import { definePlugin } from 'portalspace';

/** While the service is down, the oldest lines beyond these are dropped. */
const QUEUE_MAX = 100;

export default definePlugin({
  name: 'bridge',
  apiVersion: 1,
  settings: {
    banned: { type: 'list', of: 'text', default: ['drudge'] },
    webhook: { type: 'text', secret: true, optional: true },
  },
  setup(ctx) {
    const { banned, webhook } = ctx.settings;
    const censor = (word: string) => (banned.includes(word.toLowerCase()) ? '*'.repeat(word.length) : word);
    ctx.events.on('chat', (chat) => (chat.text = chat.text.replace(/\p{L}+/gu, censor)), { priority: 10 });
    if (!webhook) return;

    const queue: { from: string; text: string }[] = [];
    ctx.events.on('chat', ({ player, text, channel }) => {
      if (!channel && queue.push({ from: player.name, text }) > QUEUE_MAX) queue.shift();
    });

    ctx.task(async () => {
      for (;;) {
        await ctx.time.wait(1);
        if (queue.length === 0) continue;
        const signal = AbortSignal.any([ctx.signal, AbortSignal.timeout(5000)]);
        try {
          const response = await fetch(webhook, { method: 'POST', body: JSON.stringify(queue.splice(0)), signal });
          if (!response.ok) throw new Error(`it answered ${response.status}`);
          const reply = await response.text();
          if (reply) await ctx.inTick(() => ctx.players.tell(`[bridge] ${reply}`));
        } catch (error) {
          if (!ctx.signal.aborted) ctx.log.warn('The service did not take the chat:', error);
        }
      }
    });
  },
});
