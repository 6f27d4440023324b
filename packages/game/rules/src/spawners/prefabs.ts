import type { Place, PluginContext, Scope, SpawnedEntity, Where } from 'portalspace';
import type { Nearby } from '../common/nearby.ts';
import type { StaggeredTimer } from '../common/staggered-timer.ts';
import type { Prefab, Prefabs } from './api.ts';
import { faultInPrefab, raisePieces, type Site } from './pieces.ts';
import { followRule, keyOf, Plots } from './sites.ts';

/** From the edge of a copy's radius. */
const APPEAR_METERS = 150;
const VANISH_METERS = 250;
/** A copy also stays for a player this near to one of its entities, such as a car that they have driven off. */
const COMPANY_METERS = 30;
/** Of all prefabs in a world. Any more wait for one to go. */
const COPIES_MAX = 200;

interface Copy {
  site: Site;
  scope: Scope;
  spawned: SpawnedEntity[];
}

interface Shared {
  nearby: Nearby;
  copies: number;
}

/** Returns the check that raises the copies which players have come to, and takes down those that all have left. */
function createUpkeep(owner: PluginContext, name: string, prefab: Prefab, plots: Plots, shared: Shared): () => void {
  const { nearby } = shared;
  const [appearMeters, vanishMeters] = [prefab.radius + APPEAR_METERS, prefab.radius + VANISH_METERS];
  const ruled = prefab.land && followRule(owner, name, appearMeters);
  const standing = new Map<Site | string, Copy>();
  const warned = new Set<string>();

  function warn(problem: unknown): void {
    const text = problem instanceof Error ? problem.message : String(problem);
    if (!warned.has(text)) owner.log.warn(`The prefab ${name} is not all there: ${text}`);
    warned.add(text);
  }

  function raise(site: Site): Copy {
    const copy: Copy = { site, scope: owner.scope(), spawned: [] };
    shared.copies++;
    copy.scope.onDispose(() => shared.copies--);
    copy.scope.task(() => raisePieces(copy.scope, prefab, site, copy.spawned, warn));
    return copy;
  }

  const hasCompany = ({ site, spawned }: Copy): boolean =>
    nearby.anyWithin(site, vanishMeters) ||
    spawned.some((entity) => entity.exists && nearby.anyWithin(entity.position, COMPANY_METERS));

  return () => {
    // Each search finds a rule's site anew, so that is known by its key, and a plot's by itself.
    const sites = new Map<Site | string, Site>(plots.sites().map((site) => [site, site]));
    for (const site of ruled?.() ?? []) sites.set(keyOf(site), site);
    for (const [key, copy] of standing) {
      if ((typeof key === 'string' || sites.has(key)) && hasCompany(copy)) continue;
      standing.delete(key);
      copy.scope.dispose();
    }
    for (const [key, site] of sites) {
      if (standing.has(key) || !nearby.anyWithin(site, appearMeters)) continue;
      if (shared.copies < COPIES_MAX) standing.set(key, raise(site));
      else warn(`A world may have ${COPIES_MAX} copies of prefabs at a time.`);
    }
  };
}

function placeOf({ world }: PluginContext, name: string, where: Where): Place {
  const place = typeof where === 'string' ? world.parsePlace(where) : where;
  if (Number.isFinite(place?.x) && Number.isFinite(place?.y)) return place!;
  throw new TypeError(`The prefab ${name} cannot stand at ${JSON.stringify(where)}, which is not a place.`);
}

export function createPrefabs(nearby: Nearby, everyCheck: StaggeredTimer): Prefabs {
  const shared: Shared = { nearby, copies: 0 };

  function define(owner: PluginContext, name: string, prefab: Prefab): void {
    const fault = faultInPrefab(prefab);
    if (fault) throw new TypeError(`The prefab ${name} ${fault}.`);
    const { radius, land, at = [] } = prefab;
    if (land && land.every < 4 * radius)
      throw new RangeError(`The prefab ${name} needs an "every" of at least ${4 * radius}, four times its radius.`);
    const places = at.map((where) => placeOf(owner, name, where));
    const plots = new Plots(owner, radius);
    if (land) owner.land.add(name, { ...land, flatten: radius });
    owner.archetypes.add(name, {
      traits: { model: 'bundled:signpost', plate: false, hidden: true },
      setup({ position, heading }, scope) {
        const { x, y, cell } = position;
        plots.hold(scope, { x, y, cell, heading }, position.z);
      },
    });
    for (const place of places) plots.hold(owner, place, place.z ?? 0);
    everyCheck(owner, createUpkeep(owner, name, prefab, plots, shared));
  }

  return { define: (owner, prefabs) => Object.entries(prefabs).forEach(([name, one]) => define(owner, name, one)) };
}
