import { definePlugin, type Player, type PluginContext } from 'portalspace';
import { Combat, Dying } from '../combat/api.ts';
import { createAnnouncer, GOLD } from '../common/notices.ts';
import { Creatures } from '../creatures/api.ts';
import { Inventory } from '../inventory/api.ts';
import { PortalEntered } from '../portals/api.ts';
import { QuestAdvanced, Quests } from '../quests/api.ts';
import { Stories } from '../stories/api.ts';
import { Channels } from '../switches/api.ts';
import { playAmbience } from './ambience.ts';
import { type Barrow, populateBarrow, layOutBarrow, SPOTS } from './barrow.ts';
import { createGuide } from './guide.ts';
import { openHarbour } from './harbour.ts';
import { ITEMS } from './items.ts';
import { enlivenTown } from './life/index.ts';
import { monsters } from './monsters.ts';
import { barrowQuests, townQuests } from './quests.ts';
import { layOutTown, populateTown } from './town.ts';

const WORLD_NAME = 'Larkspur Isle';

/** A very small island has no ruin. */
function findBarrow({ world }: PluginContext): Barrow | undefined {
  const { x, y, z, cell } = world.places.get('dungeon') ?? {};
  return z === undefined || cell === undefined ? undefined : layOutBarrow(world, { x: x!, y: y!, z, cell });
}

/** What the quests need beyond their steps and their stories. */
function addQuestTriggers(ctx: PluginContext, quests: Quests, barrow: Barrow | undefined): void {
  const announce = createAnnouncer(ctx);
  /** It stays until the first step is done, since a page may take any time to load. */
  function welcome(player: Player, step: string | undefined): void {
    const text = `Welcome to ${WORLD_NAME}. Follow the gold arrow.`;
    if (step === 'greet') ctx.ui.show(player, 'welcome', { type: 'text', text, color: GOLD, corner: 'bottom' });
    else ctx.ui.hide(player, 'welcome');
  }
  ctx.players.each((player) => welcome(player, quests.stepOf(player, 'harvest')));
  ctx.events.on(QuestAdvanced, ({ player, quest, step }) => {
    if (quest === 'harvest') welcome(player, step);
    if (quest === 'king' && step === 'fight') announce(player, 'Somewhere ahead, a gate groans open.');
    if (quest === 'king' && step === 'return') ctx.services.find(Inventory)?.add(player, 'cold-crown');
  });
  ctx.events.on(PortalEntered, (entered) => {
    const step = quests.stepOf(entered.player, 'harvest');
    entered.cancelled = entered.portal.key === 'portal-in' && (step === 'greet' || step === 'sword');
    if (entered.cancelled) announce(entered.player, 'Captain Wren bars the way: "Not without a sword!"');
  });
  ctx.events.on(Dying, (dying) => {
    if (barrow?.tileOf(dying.victim.position)) dying.respawnAt = barrow.at(SPOTS.entrance);
  });
}

/** The people, monsters and quests of the bundled world. Whatever needs a rule that is turned off is left out. */
export default definePlugin({
  name: 'island',
  apiVersion: 1,
  optionalDependencies: [
    'switches',
    'combat',
    'inventory',
    'creatures',
    'quests',
    'stories',
    'vehicles',
    'behaviours',
    'npcs',
  ],
  async setup(ctx) {
    const square = ctx.world.name === WORLD_NAME && ctx.world.places.get('town');
    if (!square) return;
    const { find } = ctx.services;
    const [combat, inventory, creatures, quests] = [find(Combat), find(Inventory), find(Creatures), find(Quests)];
    const town = layOutTown(square);
    const barrow = findBarrow(ctx);

    combat?.arm();
    inventory?.define(ctx, ITEMS);
    creatures?.define(ctx, monsters(ctx, combat));
    populateTown(ctx, town);
    enlivenTown(ctx, town, inventory);
    if (barrow) populateBarrow(ctx, barrow, town);
    playAmbience(ctx, barrow);
    const harbour = openHarbour(ctx, inventory);

    const stories = find(Stories);
    if (quests && stories && combat && inventory && creatures) {
      const guide = createGuide(ctx, town, barrow);
      quests.define(ctx, townQuests(ctx, guide, town));
      if (barrow) quests.define(ctx, barrowQuests(ctx, guide, barrow, { inventory, channels: find(Channels) }));
      addQuestTriggers(ctx, quests, barrow);
      harbour?.offerVoyage(quests, guide);
    }
    await stories?.load(ctx, 'stories', {
      has_barrow: { takes: 0, pure: true, run: () => barrow !== undefined },
      has_voyage: { takes: 0, pure: true, run: () => harbour?.mayHaveIslet() ?? false },
    });
  },
});
