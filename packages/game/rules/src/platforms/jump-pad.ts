import type { Particles, PluginContext, Sound } from 'portalspace';

/** Metres a second, each second. */
const GRAVITY = 9.8;
const AHEAD_SPEED_MAX = 70;
const PAD = { width: 1.5, depth: 1.5, height: 0.15 };
const BOING: Sound = { notes: 'C3 G3 C4 G4 C5:2', noteSeconds: 0.035, wave: 'sine', volume: 0.4, range: 25 };
const PUFF: Particles = { color: '#8ff0e0', count: 24, speed: 1.5, rise: 4, spread: 0.5, size: 0.1, seconds: 0.5 };

/** The throw is the `launch` trait, which pages predict. Only the sound and the sparks wait for the server. */
export function addJumpPad(ctx: PluginContext): void {
  ctx.archetypes.add('jump-pad', {
    fallback: true,
    props: {
      height: { type: 'number', min: 0.5, max: 200, default: 6, help: 'How many metres up it throws' },
      distance: { type: 'number', min: 0, max: 500, default: 0, help: 'How many metres ahead it throws, on the level' },
    },
    traits({ height, distance }) {
      const up = Math.sqrt(2 * GRAVITY * height);
      const ahead = distance / ((2 * up) / GRAVITY);
      if (ahead > AHEAD_SPEED_MAX) {
        throw new RangeError(`A jump pad's distance of ${distance} m needs more height than ${height} m.`);
      }
      return { model: 'bundled:jump-pad', plate: false, solid: PAD, launch: { up, ahead } };
    },
    setup(pad, scope) {
      const { scale = 1 } = pad.traits;
      scope.triggers.add({
        at: pad.position,
        radius: Math.min(200, PAD.width * 0.8 * scale),
        height: PAD.height * scale + 0.6,
        onEnter() {
          if (pad.model === 'bundled:jump-pad') pad.animate('attack');
          scope.ui.play('everyone', { type: 'sound', at: pad, ...BOING });
          scope.ui.play('everyone', { type: 'particles', at: pad, ...PUFF });
        },
      });
    },
  });
}
