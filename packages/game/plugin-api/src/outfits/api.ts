// The two ways to outfits: `ctx.outfits`, and the `/outfit` command.
import type { Owner, Writes } from '@portalspace/plugin-host';
import type { CommandDefinition, Outfit, Outfits } from '@portalspace/sdk';
import { type Attire, mergeAttire, OUTFIT_DYES, OUTFIT_SLOTS, SPECIAL_ITEMS } from '@portalspace/space';
import { LiveHandle } from '../entities/live.ts';
import type { PlayerHandle } from '../entities/player.ts';
import { color } from '../schemas.ts';
import { checkPlayer } from '../ui/audience.ts';
import { composeFor, finderFor } from './dress.ts';
import type { FittingRoom } from './fitting.ts';
import type { Wardrobe } from './wardrobe.ts';

interface Needs {
  wardrobe: Wardrobe;
  fitting: FittingRoom;
  writes: Writes;
}

const USAGE = `Give a slot and an item, or a dye and a colour: /outfit hat beret hat #c33. The slots are ${OUTFIT_SLOTS.join(', ')}, and the dyes ${OUTFIT_DYES.join(', ')}.`;

function outfitOf(wardrobe: Wardrobe, entity: LiveHandle): Outfit {
  const { body, colors, ...items } = composeFor(wardrobe, LiveHandle.stateOf(entity), entity.usualModel).shown;
  const texts = Object.entries(colors ?? {}).map(([dye, rgb]) => [dye, `#${rgb.toString(16).padStart(6, '0')}`]);
  return {
    body: body === SPECIAL_ITEMS.upload ? SPECIAL_ITEMS.usual : body,
    ...items,
    colors: Object.fromEntries(texts) as Outfit['colors'],
  };
}

/** `ctx.outfits` */
export function createOutfits({ wardrobe, fitting, writes }: Needs, owner: Owner): Outfits {
  return {
    add: (name, item) => wardrobe.add(owner, name, item),
    unlock: (player, name) => fitting.unlock(owner, checkPlayer(player, 'outfits.unlock'), name),
    of(entity) {
      if (!(entity instanceof LiveHandle)) throw new TypeError('outfits.of needs a player or a spawned entity.');
      return outfitOf(wardrobe, entity);
    },
    open(given) {
      const player = checkPlayer(given, 'outfits.open');
      writes.push(() => player.exists && fitting.open(player));
    },
  };
}

/** Nothing unless the words pair off. */
function readChange(words: string[]): Attire | undefined {
  let change: Attire = {};
  for (let at = 0; at < words.length; at += 2) {
    const [what, value] = [words[at].toLowerCase(), words.at(at + 1) ?? ''];
    const rgb = color.safeParse(value).data;
    const isColor = rgb !== undefined && OUTFIT_DYES.some((dye) => dye === what);
    if (!isColor && !(value && OUTFIT_SLOTS.some((slot) => slot === what))) return undefined;
    change = mergeAttire(change, isColor ? { colors: { [what]: rgb } } : { [what]: value });
  }
  return change;
}

export function outfitCommand({ wardrobe, fitting }: Omit<Needs, 'writes'>): CommandDefinition {
  function answer(player: PlayerHandle, text: string): string | undefined {
    if (!text) return fitting.open(player);
    if (text.toLowerCase() === 'reset') return fitting.choose(player, {}) ?? 'You look as you did when you first came.';
    const change = readChange(text.split(/\s+/));
    return change
      ? (fitting.choose(player, mergeAttire(fitting.chosenBy(player), change)) ?? 'You have changed.')
      : USAGE;
  }
  return {
    help: 'Choose how you look, or change one thing: "hat beret", "hair #c33" or "reset"',
    args: { change: { type: 'text', optional: true } },
    suggest(player) {
      const find = finderFor(wardrobe, LiveHandle.stateOf(player as PlayerHandle).taste!);
      return ['reset', ...wardrobe.list().flatMap(({ slot, name }) => (find(name) ? `${slot} ${name}` : []))];
    },
    run({ player, text }) {
      const line = answer(player as PlayerHandle, text);
      if (line) player.tell(line);
    },
  };
}
