// A game that has a little of everything that a figure can have.
import { vrmOf } from '../outfits/figures.ts';
import { acrobat } from './mannequin.ts';

const TREE = `
parameters: { alert: false }
states: { calm: { clip: idle }, wary: { clip: Nod, loop: true } }
start: calm
transitions: [{ to: wary, when: { alert: true } }]
events: { Nod: { nod: 0.5 } }
`;

const PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({ name: 'art', apiVersion: 1, async setup(ctx) {
  await ctx.animations.load('guard', 'guard.yaml');
  const figure = { model: 'plugin:art/ada.vrm', clips: ['plugin:art/acrobat.glb'] };
  const guard = ctx.entities.spawn({ ...figure, name: 'Guard', at: { x: 2, y: 4 }, animationTree: 'guard' });
  ctx.outfits.add('boxy', { slot: 'body', model: figure.model, traits: { clips: figure.clips } });
  ctx.commands.add('alert', { help: '', async run({ player }) {
    guard.setParameters({ alert: true });
    const from = player.position.y;
    player.animate('Lunge', { rootMotion: true });
    await ctx.time.wait(2);
    const stop = ctx.events.on('animationEvent', ({ name }) => {
      player.tell('A ' + name + ', after a lunge of ' + (player.position.y - from).toFixed(1));
      stop();
    });
  } });
} });`;

/** A player who wears the body `boxy` and says `/alert` is told this. Its legs are shorter than the acrobat's. */
export const ANSWER = 'A nod, after a lunge of 2.8';

export const filesOfGame = async () => ({
  'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\nplugins: plugins\nbare: true\n',
  'plugins/art/index.ts': PLUGIN,
  'plugins/art/guard.yaml': TREE,
  'plugins/art/ada.vrm': await vrmOf({}),
  'plugins/art/acrobat.glb': await acrobat(),
});
