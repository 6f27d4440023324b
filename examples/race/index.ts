import { definePlugin, type Player, type Scope } from 'portalspace';

/** Metres east and north of the spawn point. */
const COURSE = [
  [0, -8],
  [-6, -8],
  [0, 0],
];
const ROUND_SECONDS = 60;

export default definePlugin({
  name: 'race',
  apiVersion: 1,
  setup(ctx) {
    const start = ctx.world.spawn;
    const checkpoints = COURSE.map(([east, north]) => ({ x: start.x + east, y: start.y + north }));
    const scores = () => ctx.storage.get<{ name: string; seconds: number }[]>('scores') ?? [];
    let lobby: Set<Player> | undefined;

    function showScores(): void {
      const rows = scores().map(({ name, seconds }) => ({ text: name, value: `${seconds.toFixed(2)} s` }));
      ctx.ui.show('everyone', 'scores', { type: 'list', title: 'Fastest laps', rows });
    }

    function finish({ name }: Player, seconds: number): void {
      ctx.players.tell(`${name} finished in ${seconds.toFixed(2)} s.`);
      ctx.storage.set('scores', [...scores(), { name, seconds }].toSorted((a, b) => a.seconds - b.seconds).slice(0, 5));
      showScores();
    }

    /** The lap's scope owns all of it, so there is nothing to tidy up, however it ends. */
    async function race(racer: Player, lap: Scope): Promise<void> {
      lap.events.on('playerLeft', (player) => player === racer && lap.dispose());
      lap.time.after(ROUND_SECONDS, () => lap.dispose());
      lap.players.set(racer, { frozen: true });
      await racer.teleport(start);
      for (const count of ['3', '2', '1']) {
        lap.ui.show(racer, 'count', { type: 'text', text: count, size: 'large', corner: 'center' });
        lap.ui.play(racer, { type: 'sound', notes: 'A4' });
        await lap.time.wait(1);
      }
      lap.ui.hide(racer, 'count');
      lap.players.set(racer, { frozen: false });

      const startSeconds = lap.time.seconds;
      for (const at of checkpoints) {
        lap.ui.show(racer, 'next', { type: 'marker', at, label: 'Checkpoint' });
        await new Promise<void>((passed) => {
          lap.triggers.add({ at, radius: 2, onEnter: (player) => player === racer && passed() });
        });
      }
      finish(racer, lap.time.seconds - startSeconds);
      lap.dispose();
    }

    ctx.commands.add('race', {
      help: 'Start a race, or join the one that is about to start',
      async run({ player }) {
        if (lobby) return void lobby.add(player);
        const racers = (lobby = new Set([player]));
        ctx.players.tell('A race starts in 10 seconds. Type /race to join.');
        await ctx.time.wait(10);
        lobby = undefined;
        for (const racer of racers) {
          const lap = ctx.scope();
          lap.task(() => (racer.exists ? race(racer, lap) : lap.dispose()));
        }
      },
    });
    ctx.http.add('GET /scores', { run: scores });
    showScores();
  },
});
