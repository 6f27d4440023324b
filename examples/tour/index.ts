import { definePlugin, defineService, distance, type Player } from 'portalspace';
import { Doors } from 'portalspace/plugins';

/** What other plugins can ask this one. */
export const tourService = defineService<{ hasFinished(player: Player): boolean }>('tour');

const STOPS = [
  { at: 'inn', text: 'This is the inn. Mind the stairs.' },
  { at: 'inn-cellar', text: 'And here is why nobody drinks from the well.' },
];

export default definePlugin({
  name: 'tour',
  apiVersion: 1,
  optionalDependencies: ['doors'],
  setup(ctx) {
    const guide = ctx.entities.spawn({
      key: 'guide',
      name: 'Guide',
      model: 'bundled:villager-teal',
      at: 'well',
      prompt: 'Take the tour',
    });
    const ask = (player: Player, text: string) =>
      ctx.ui.ask(player, { title: guide.name, text, choices: ['Go on', 'No more'] });

    /** A walk opens no door. With `--bare` there are none. */
    function openInn(): void {
      const door = ctx.entities.find({ kind: 'spawned', archetype: 'door' }).find(({ key }) => key === 'inn-door');
      if (door) ctx.services.find(Doors)?.open(door);
    }

    /** Whether the guest comes within half a minute. */
    async function waitFor(guest: Player): Promise<boolean> {
      for (let seconds = 0; seconds < 30 && guest.exists; seconds++) {
        if (distance(guest.position, guide.position) < 4 && ctx.world.canSee(guide, guest)) return true;
        if (seconds === 5) guest.tell('Guide: Do keep up!');
        await ctx.time.wait(1);
      }
      return false;
    }

    async function lead(guest: Player): Promise<void> {
      if ((await ask(guest, 'Our well has never run dry. Shall I show you round?')) !== 'Go on') return;
      for (const { at, text } of STOPS) {
        if ((await guide.walkTo(at, { within: 2 })) !== 'arrived') return guest.tell('Guide: The way is blocked.');
        if (!(await waitFor(guest))) return;
        guide.face(guest.position);
        if ((await ask(guest, text)) !== 'Go on') return;
      }
      ctx.storage.forPlayer(guest).set('finished', true);
      guest.tell('Guide: That was the tour!');
    }

    ctx.entities.onUse(guide, async (guest) => {
      guide.set({ prompt: undefined }); // one tour at a time
      openInn();
      const letShut = ctx.time.every(1, openInn);
      await lead(guest);
      await guide.walkTo('well');
      letShut();
      guide.set({ prompt: 'Take the tour' });
    });

    ctx.services.provide(tourService, {
      hasFinished: (player) => ctx.storage.forPlayer(player).get('finished') === true,
    });
  },
});
