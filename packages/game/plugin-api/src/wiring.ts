import { createContainment, EventBus, Registry, type Scripting, Timers } from '@portalspace/plugin-host';
import type { Change } from '@portalspace/sim';
import { Figures } from './animation/figures.ts';
import { Rigs } from './animation/rigs.ts';
import { Trees } from './animation/trees.ts';
import { Models } from './assets/models.ts';
import type { PluginFiles } from './assets/plugin-files.ts';
import { createSounds } from './assets/sounds.ts';
import type { Engine } from './engine.ts';
import { follow } from './entities/changes.ts';
import { Choices } from './entities/choices.ts';
import { Directory } from './entities/directory.ts';
import { Placements } from './entities/placements.ts';
import type { PlayerHandle } from './entities/player.ts';
import { Spawner } from './entities/spawner.ts';
import { StoredPlacements } from './entities/stored.ts';
import { Names } from './fields/names.ts';
import { Actions } from './input/actions.ts';
import { Commands } from './input/commands.ts';
import { Messages } from './input/messages.ts';
import { outfitCommand } from './outfits/api.ts';
import { FittingRoom } from './outfits/fitting.ts';
import { Wardrobe } from './outfits/wardrobe.ts';
import { Routes } from './routes.ts';
import { ChatRooms } from './ui/chat.ts';
import { Dialogs } from './ui/dialogs.ts';
import { Screens } from './ui/screens.ts';
import { Views } from './ui/views.ts';
import { Buildings } from './world/buildings.ts';
import { LandRules } from './world/land.ts';
import { createWorldQueries } from './world/queries.ts';
import { Triggers } from './world/triggers.ts';
import { Walks } from './world/walks.ts';

/** Only the API's two faces see all of it: `ctx`, and what the runtime calls. */
export type Wiring = ReturnType<typeof wire>;

/** Makes the services of one world's API, and gives each what it uses. */
// oxlint-disable-next-line typescript/explicit-function-return-type
export function wire(engine: Engine, scripting: Scripting, files: PluginFiles, onArchetypesChanged: () => void) {
  /** The players in the simulation. The directory follows it a step later. */
  const avatars = new Map<number, PlayerHandle>();
  const { runner, journal, writes, reporter } = createContainment(scripting, engine.log, (text) => {
    for (const player of avatars.values()) if (player.can('admin')) player.notify(text);
  });
  const events = new EventBus(runner);
  const timers = new Timers(engine.sim);
  const models = new Models(engine, files, reporter);
  const sounds = createSounds(files);
  const wardrobe = new Wardrobe({ engine, models, sounds });
  const trees = new Trees({ engine, writes, reporter, sounds });
  const figures = new Figures({ engine, runner, events, trees, rigs: new Rigs(engine, models) });
  const names = new Names();
  const walks = new Walks(engine.inbox);
  const directory = new Directory({ engine, runner, events });
  const spawner = new Spawner(
    {
      engine,
      runner,
      journal,
      writes,
      timers,
      walks,
      figures,
      models,
      sounds,
      wardrobe,
      names,
      players: directory.players,
    },
    directory,
    onArchetypesChanged,
  );
  const placements = new Placements({ engine, runner, writes }, spawner);
  const stored = new StoredPlacements({ engine, runner }, spawner);
  const triggers = new Triggers({ engine, runner, events });
  const commands = new Commands({ engine, runner, names }, directory.players);
  const actions = new Actions({ engine, runner });
  const screens = new Screens({ engine, files, runner, writes });
  const views = new Views({ engine, writes }, directory.players);
  const chat = new ChatRooms({ engine, runner, events, writes }, directory.players);
  const dialogs = new Dialogs({ engine, writes });
  const fitting = new FittingRoom({ engine, directory, wardrobe });
  commands.addBuiltIn('outfit', outfitCommand({ wardrobe, fitting }));
  const forPlayers = {
    engine,
    runner,
    writes,
    events,
    figures,
    models,
    sounds,
    wardrobe,
    avatars,
    screens,
    dialogs,
    actions,
  };
  const forChanges = { ...forPlayers, directory, spawner, placements, stored, walks, triggers, fitting };
  return {
    engine,
    files,
    runner,
    journal,
    writes,
    reporter,
    events,
    timers,
    models,
    sounds,
    trees,
    figures,
    names,
    directory,
    spawner,
    placements,
    stored,
    triggers,
    commands,
    actions,
    screens,
    views,
    chat,
    dialogs,
    wardrobe,
    fitting,
    follow: (change: Change): void => follow(forChanges, change),
    choices: new Choices({ names, engine }, spawner),
    messages: new Messages({ engine, runner, events, chat, directory, commands, actions, dialogs, screens, fitting }),
    buildings: new Buildings(engine.works, engine.trackSolid),
    land: new LandRules(engine, models),
    routes: new Routes(runner),
    services: new Registry<unknown>((name) => `The service ${name}`),
    world: createWorldQueries(engine, directory),
  };
}
