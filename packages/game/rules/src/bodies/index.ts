import { type ActionCall, definePlugin, type Player, type PluginContext, type SpawnedEntity } from 'portalspace';

const IN_HAND = { x: 0.3, y: 0.5, z: 0.75 };
/** A throw starts within the thrower, so never beyond a wall that they stand against. */
const THROW_HEIGHT = 1.2;
/** In metres a second. It makes a level throw carry about 15 m. */
const THROW_LIFT = 2.5;

type Ball = SpawnedEntity<{ readonly speed: number }>;

/** Picking balls up, and throwing them. Players have the key only while there is a ball. */
function addBalls(ctx: PluginContext): void {
  const balls = new Set<Ball>();
  const thrown = new WeakSet<object>();
  let removeKey: (() => void) | undefined;
  const heldBy = (player: Player): Ball | undefined =>
    [...balls].find((ball) => ball.exists && ball.traits.attachment?.to === player);

  function letGo(ball: Ball, { position }: Player): void {
    ball.set({ attachment: undefined, prompt: 'Pick up' });
    ball.teleport({ ...position, z: position.z + THROW_HEIGHT });
    thrown.add(ball);
  }

  function throwBall({ player, aim }: ActionCall): void {
    const ball = heldBy(player);
    if (!ball) return;
    const { speed } = ball.props;
    letGo(ball, player);
    ball.push({ x: aim.x * speed, y: aim.y * speed, z: aim.z * speed + THROW_LIFT }, { thrower: player });
  }

  ctx.archetypes.add('ball', {
    fallback: true,
    props: {
      speed: { type: 'number', min: 1, max: 90, default: 18, help: 'Of a throw, in metres a second' },
      knock: { type: 'number', min: 0, max: 100, default: 20, help: 'How hard it knocks people back' },
    },
    traits: ({ knock }) => ({
      model: 'bundled:ball',
      plate: false,
      prompt: 'Pick up',
      body: { mass: 1, shape: 'sphere', bounce: 0.6, friction: 0.8, knock },
    }),
    setup(ball, scope) {
      const start = ball.position;
      balls.add(ball);
      removeKey ??= ctx.actions.add('bodies.throw', { key: 'KeyG', label: 'Throw', run: throwBall });
      scope.onDispose(() => {
        balls.delete(ball);
        if (balls.size > 0) return;
        removeKey?.();
        removeKey = undefined;
      });
      scope.entities.onUse(ball, (player) => {
        if (!heldBy(player)) ball.set({ attachment: { to: player, offset: IN_HAND }, prompt: undefined });
      });
      // The engine brings it back to where it was thrown from, which may be over the edge too.
      scope.events.on('bodyFell', ({ id }) => id === ball.id && thrown.delete(ball) && ball.teleport(start));
    },
  });
  // It would otherwise leave with them.
  ctx.events.on('playerLeft', (player) => {
    const ball = heldBy(player);
    if (ball) letGo(ball, player);
  });
}

/** Crates and balls. */
export default definePlugin({
  name: 'bodies',
  apiVersion: 1,
  setup(ctx) {
    ctx.archetypes.add('crate', {
      fallback: true,
      props: {
        mass: { type: 'number', min: 1, max: 100_000, default: 20, help: 'In kilograms. It floats below 1,000' },
      },
      traits: ({ mass }) => ({
        model: 'bundled:crate',
        plate: false,
        solid: { width: 1, depth: 1, height: 1 },
        body: { mass },
      }),
    });
    addBalls(ctx);
  },
});
