// A plugin that shows a player one of everything, and tells them in chat what they pressed.
import { definePlugin } from 'portalspace';

const MARKUP = '<b>bold</b><img src=x>';
const FOREARM = 10;

function dress(ctx, player) {
  const { x, y } = player.position;
  const near = (east, north) => ({ x: x + east, y: y + north, heading: 180 });
  const smith = ctx.entities.spawn({
    model: 'bundled:villager-red',
    name: 'Smith',
    at: near(1.6, 1.5),
    solid: { width: 0.6, depth: 0.6, height: 1.8 },
    plate: { text: `Smith ${MARKUP}`, color: '#ffd27f', bar: 0.5 },
    prompt: `Talk ${MARKUP}`,
    sound: { notes: 'C3 - G3 -', wave: 'noise', volume: 0.3 },
  });
  const statue = ctx.entities.spawn({ model: 'bundled:villager', name: 'Statue', at: near(-2.5, 4), plate: false });
  const attachment = { to: player, part: FOREARM, offset: { x: 0, y: 0.2, z: -0.25 } };
  const doll = ctx.entities.spawn({ model: 'bundled:villager-gold', scale: 0.25, at: near(0, 0), attachment });
  return { smith, statue, doll };
}

function showItems(ctx, player, smith) {
  const show = (key, item) => ctx.ui.show(player, key, item);
  const rows = [
    { text: 'Find the smith', done: true },
    { text: MARKUP, value: '2/5', done: false },
  ];
  show('text', { type: 'text', text: `Welcome ${MARKUP}`, corner: 'top' });
  show('bar', { type: 'bar', label: `Vigour ${MARKUP}`, value: 30, max: 40, color: '#c8402e', corner: 'top-left' });
  show('list', { type: 'list', title: 'Errands', rows, corner: 'top-right' });
  show('ahead', { type: 'marker', at: smith, label: MARKUP });
  show('behind', {
    type: 'marker',
    at: { ...player.position, y: player.position.y - 20 },
    label: 'Home',
    color: '#8df',
  });
}

function openBag(ctx, player) {
  const cells = [
    { id: 'sword', label: 'Sword', icon: '🗡', hint: `Sharp ${MARKUP}`, color: '#58c' },
    { id: 'apple', label: 'Apple', icon: '🍎', badge: '3' },
    { id: 'key', label: 'Key', icon: '🗝', disabled: true },
    { id: 'map', label: MARKUP },
  ];
  ctx.ui.show(player, 'bag', {
    type: 'panel',
    title: 'Bag',
    sections: [{ heading: 'Carried', text: MARKUP, columns: 2, cells, buttons: [{ label: 'Sort' }] }],
    onPress: (id) => player.tell(`pressed ${id}`),
    onClose: () => player.tell('closed the bag'),
  });
}

export default definePlugin({
  name: 'showcase',
  apiVersion: 1,
  setup(ctx) {
    const casts = new Map();
    ctx.players.each((player, scope) => {
      const cast = dress(scope, player);
      casts.set(player.id, cast);
      showItems(scope, player, cast.smith);
      scope.entities.onUse(cast.smith, async (user) => {
        const question = { title: 'Smith', text: `Well? ${MARKUP}`, choices: ['Yes', 'No', MARKUP] };
        user.tell(`answered ${await scope.ui.ask(user, question)}`);
      });
    });
    ctx.actions.add('bag', { key: 'KeyI', label: 'Bag', run: ({ player }) => openBag(ctx, player) });
    ctx.actions.add('strike', {
      key: 'KeyF',
      label: 'Strike',
      run({ player, aim }) {
        const { smith } = casts.get(player.id);
        player.tell(`struck ${aim.y > 0.5 ? 'north' : 'elsewhere'}`);
        smith.animate('0x40000015');
        ctx.ui.play(player, { type: 'floater', at: smith, text: MARKUP, color: '#f66' });
        ctx.ui.play(player, { type: 'particles', at: smith, color: '#fc6', count: 60, gravity: 3 });
        ctx.ui.play(player, { type: 'sound', at: smith, file: 'clang.wav' });
        ctx.ui.play(player, { type: 'shake', strength: 0.5, seconds: 0.3 });
      },
    });
    const spells = {
      tint: { tint: '#f00', scale: 2, animation: 'run' },
      glow: { glow: { color: '#f0f', radius: 2 } },
      sparkle: { particles: { color: '#0ff', count: 60, size: 0.4, speed: 0.6, rise: 1, seconds: 2 } },
    };
    ctx.commands.add('enchant', {
      help: `Changes the statue ${MARKUP}`,
      args: { spell: { type: 'choice', of: Object.keys(spells) } },
      run: ({ player, args }) => casts.get(player.id).statue.set(spells[args.spell]),
    });
  },
});
