import type { MapPin, Place, Player } from 'portalspace';
import { mayLeave, send } from './journey.ts';
import { fold, listNames, matchNames } from './names.ts';
import type { Context } from './settings.ts';

interface Bookmark {
  name: string;
  place: Place;
  /** The world, or the template, that it is in. */
  world?: string;
  /** It was set from afar, so going to it would be a teleport. */
  isUnvisited?: boolean;
}

const KEY = 'bookmarks-v1';
const BOOKMARKS_MAX = 50;
const NAME_LENGTH_MAX = 40;
/** A spot that is picked this near to the player is where they stand. */
const HERE_METERS = 3;
const PIN_COLOR = '#7a4fc0';

const worldOf = ({ world }: Context): string => world.template ?? world.id;

/** One whose world has been renamed, or was not recorded, counts as in every world. */
function isElsewhere(ctx: Context, { world }: Bookmark): boolean {
  if (world === undefined || world === worldOf(ctx)) return false;
  return ctx.worlds.templates.includes(world) || ctx.worlds.list().some(({ id }) => id === world);
}

const readAll = (ctx: Context, player: Player): Bookmark[] => ctx.storage.forPlayer(player).get(KEY) ?? [];

/** Those in this world. */
export const bookmarksOf = (ctx: Context, player: Player): Bookmark[] =>
  readAll(ctx, player).filter((bookmark) => !isElsewhere(ctx, bookmark));

function write(ctx: Context, player: Player, here: Bookmark[]): void {
  const elsewhere = readAll(ctx, player).filter((bookmark) => isElsewhere(ctx, bookmark));
  ctx.storage.forPlayer(player).set(KEY, [...elsewhere, ...here]);
}

const mayRecall = ({ settings }: Context, player: Player, { isUnvisited }: Bookmark): boolean =>
  player.can(settings.recall) && (!isUnvisited || player.can(settings.teleport));

function isInWorld({ world }: Context, { x, y }: Place): boolean {
  const { bounds } = world;
  return bounds !== undefined && x >= bounds.minX && x < bounds.maxX && y >= bounds.minY && y < bounds.maxY;
}

/** `NAME`, or `NAME @ PLACE`. */
function readAndSave(ctx: Context, player: Player, text: string): void {
  const at = text.lastIndexOf(' @ ');
  const place = at < 0 ? undefined : ctx.world.parsePlace(text.slice(at + 3));
  const name = (place ? text.slice(0, at) : text).trim() || 'here';
  const { x, y } = player.position;
  if (!place || Math.hypot(place.x - x, place.y - y) <= HERE_METERS) return save(ctx, player, name);
  if (!isInWorld(ctx, place)) return player.tell('That is past the edge of the world.');
  save(ctx, player, name, place);
}

function save(ctx: Context, player: Player, name: string, afar?: Place): void {
  const all = bookmarksOf(ctx, player);
  const others = all.filter((bookmark) => fold(bookmark.name) !== fold(name));
  if (Array.from(name).length > NAME_LENGTH_MAX)
    return player.tell(`A bookmark's name may have ${NAME_LENGTH_MAX} characters.`);
  if (others.length >= BOOKMARKS_MAX)
    return player.tell(`You have ${BOOKMARKS_MAX} bookmarks, which is the most. Remove one with /unbookmark.`);
  const place = afar ?? { ...player.position, heading: player.heading };
  const bookmark = { name, place, world: worldOf(ctx), ...(afar && { isUnvisited: true }) };
  write(ctx, player, [...others, bookmark]);
  const done =
    others.length < all.length ? `Moved the bookmark ${name} ${afar ? 'there' : 'here'}.` : `Bookmarked ${name}.`;
  const recall = mayRecall(ctx, player, bookmark)
    ? `, and /recall ${afar ? 'takes you there' : 'brings you back'}`
    : '';
  player.tell(`${done} It is on your map${recall}.`);
}

/** The one bookmark among `names`. Otherwise the player is told which they have. */
function choose(player: Player, all: Bookmark[], names: string[]): Bookmark | undefined {
  if (names.length === 1) return all.find(({ name }) => name === names[0]);
  const listed = names.length > 0 ? names : all.map(({ name }) => name);
  player.tell(listed.length > 0 ? `Which bookmark? ${listNames(listed)}.` : 'You have no bookmarks. Try /bookmark.');
  return undefined;
}

export function addBookmarks(ctx: Context): void {
  const namesOf = (player: Player): string[] => bookmarksOf(ctx, player).map(({ name }) => name);

  ctx.commands.add('bookmark', {
    help: 'Save where you stand under a name, or another place with NAME @ PLACE',
    args: { name: 'text' },
    run: ({ player, args }) => readAndSave(ctx, player, args.name),
  });

  ctx.commands.add('unbookmark', {
    help: 'Remove one of your bookmarks',
    args: { name: 'text' },
    suggest: namesOf,
    run({ player, args }) {
      const all = bookmarksOf(ctx, player);
      const spelt = namesOf(player).filter((name) => fold(name) === fold(args.name));
      const found = choose(player, all, spelt);
      if (!found) return;
      const left = all.filter((bookmark) => bookmark !== found);
      write(ctx, player, left);
      player.tell(`Removed the bookmark ${found.name}.`);
    },
  });

  ctx.commands.add('recall', {
    help: 'Go back to one of your bookmarks',
    args: { name: { type: 'text', optional: true } },
    permission: ctx.settings.recall,
    suggest: namesOf,
    async run({ player, args }) {
      const found = choose(player, bookmarksOf(ctx, player), matchNames(args.name ?? '', namesOf(player)));
      if (found && !mayRecall(ctx, player, found))
        return player.tell(
          `You bookmarked ${found.name} from afar. Go there and bookmark it again, and you can recall it.`,
        );
      if (found && mayLeave(player)) await send(player, found.place);
    },
  });
}

export function pinsOf(ctx: Context, player: Player): MapPin[] {
  return bookmarksOf(ctx, player).map((bookmark) => ({
    at: bookmark.place,
    label: bookmark.name,
    color: PIN_COLOR,
    command: mayRecall(ctx, player, bookmark) ? `/recall ${bookmark.name}` : undefined,
    removeCommand: `/unbookmark ${bookmark.name}`,
  }));
}
