import { atHome, type Community, isKept, NOT_SAVED, tidyNote } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { type Builder, Declined, faultsOf, type Touched, Workshop } from '@portalspace/edits';
import { type BuildOrder, type BuildReceipt, eventMessage } from '@portalspace/protocol';
import type { Game, Runtime } from '@portalspace/runtime';
import { formatChunk } from '@portalspace/space';
import type { Maps } from '../map/maps.ts';
import type { Atlas } from '../serve/atlas.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import { tellBuilders } from './builders.ts';

/** One entry of `worlds`. Building in an instance changes its template, and so every instance. */
export interface SiteParts {
  game: Game;
  world: ServedWorld;
  maps: Maps;
  community: Community;
  log: Logger;
}

/** A world's instances all run the same plugins, so any one of them knows what those offer. */
export function pluginsOf({ game, world }: SiteParts): Runtime['plugins'] {
  const [copy] = game.copiesOf(world.id);
  if (!copy) throw new Declined('conflict', 'That world has just closed, or moved to another node. Try again.');
  return copy.runtime.plugins;
}

/** What can be placed in a world. */
export const catalogueOf = (site: SiteParts): Runtime['plugins']['catalogue'] => pluginsOf(site).catalogue;

/** A workshop whose changes the running world, its instances, its map and every client follow. */
function openWorkshop({ game, world, maps, community, log }: SiteParts): Workshop {
  function onChange({ by, ground, placements, prefabs, works }: Touched): void {
    const chunks = [...new Set([...ground, ...placements])];
    log.debug({ player: by, world: world.id, chunks: chunks.map(formatChunk) }, 'A builder changed the world');
    // Loading a chunk again also asks for its placements.
    game.reloadChunks(world.id, ground);
    maps.repaint(world, ground);
    const trees = works.includes('tree');
    const landblocks = world.revisions.renew(ground);
    for (const { runtime } of game.copiesOf(world.id)) {
      for (const id of placements) runtime.plugins.refreshPlacements(id);
      if (works.includes('material')) runtime.works.announceMaterials();
      if (trees) runtime.plugins.trees.store(world.built.worksOf('tree'));
      if (ground.length > 0) runtime.broadcast(eventMessage('revised', { landblocks }));
      if (placements.length > 0 || prefabs || trees)
        tellBuilders(runtime.roster, eventMessage('built', { by, landblocks: placements, prefabs: prefabs || trees }));
    }
  }
  function onScripts({ id }: Builder, [first, ...more]: string[]): void {
    const detail = tidyNote(first) + (more.length > 0 ? `, and ${more.length} more` : '');
    community.audit.record(community.accounts.byId(id)!, 'script', world.id, detail);
  }
  const mayWrite = (): boolean => community.peers.isHome;
  return new Workshop({ world: world.built, storage: world.editStorage, mayWrite, onChange, onScripts });
}

type Outcome = { ok: true; receipt: BuildReceipt } | { ok: false; code: Declined['code']; message: string };
type Commission = { world: string; builder: Builder; order: BuildOrder; faults: (string | undefined)[] };

/** Every world's workshop. The home node carries out all orders, and the other nodes follow what it saves. */
export class Workshops {
  readonly #parts: Omit<SiteParts, 'world'> & { atlas: Atlas };
  readonly #open = new Map<ServedWorld, Workshop>();
  readonly #commission: (commission: Commission) => Promise<Outcome>;

  constructor(parts: Omit<SiteParts, 'world'> & { atlas: Atlas }) {
    this.#parts = parts;
    const terms = { repeatable: false, patienceMs: 2000, waitMs: 15_000 };
    this.#commission = atHome(parts.community.peers, 'build', terms, (sent: Commission) => this.#carryOut(sent));
  }

  of(world: ServedWorld): Workshop {
    if (!this.#open.has(world)) this.#open.set(world, openWorkshop({ ...this.#parts, world }));
    return this.#open.get(world)!;
  }

  /** For a node that runs the world, and so knows what its plugins allow. It has the change when this resolves. */
  async submit(site: SiteParts, builder: Builder, order: BuildOrder): Promise<Outcome> {
    const { peers } = this.#parts.community;
    const catalogue = catalogueOf(site);
    const faults = faultsOf(site.world.built, order, (blueprint, earlier) => catalogue.faultIn(blueprint, earlier));
    const outcome = await this.#commission({ world: site.world.id, builder, order, faults });
    if (!peers.isHome) await peers.catchUp();
    return outcome;
  }

  async #carryOut({ world, builder, order, faults }: Commission): Promise<Outcome> {
    const { atlas, community } = this.#parts;
    try {
      const receipt = await this.of(atlas.worlds.get(world)!).submit(builder, order, faults);
      return { ok: true, receipt: (await isKept(community)) ? receipt : { ...receipt, notice: NOT_SAVED } };
    } catch (failure) {
      if (!(failure instanceof Declined)) throw failure;
      return { ok: false, code: failure.code, message: failure.message };
    }
  }
}
