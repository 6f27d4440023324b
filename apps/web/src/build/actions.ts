// What the buttons and the keys of build mode do.
import type { Session } from '@portalspace/client';
import { type Blueprint, GROUP_SIZE_MAX, type PrefabPiece, startingProps } from '@portalspace/protocol';
import { formatPosition, rotationOfHeading } from '@portalspace/space';
import type { Rig } from '../cameras/rig.ts';
import { gather, GRID, rearranged, roundTo, standing } from './arranging.ts';
import type { Ghosts } from './ghosts.ts';
import { type Edit, isSame, type Link, type Refusal } from './link.ts';
import type { Desk, Load, Thing, Tool } from './state.ts';
import { type Surfaces, withoutEntities } from './surfaces.ts';

interface Parts {
  session: Session;
  rig: Rig;
  desk: Desk;
  link: Link;
  surfaces: Surfaces;
  ghosts: Ghosts;
}

/** It outlasts a visit to build mode. */
let clipboard: Load | undefined;

export class Actions {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Where the avatar stands and the way that it faces, as a place is written. */
  get here(): string {
    const { me, world } = this.#parts.session;
    const { w, z } = rotationOfHeading(me?.heading ?? 0);
    return `${formatPosition(me?.position ?? world.spawn)} ${roundTo(w, 0.001)} 0 0 ${roundTo(z, 0.001)}`;
  }

  chooseTool(tool: Tool): void {
    const { desk, link } = this.#parts;
    // Plugins come and go.
    if (tool === 'place') link.fetchCatalogue();
    desk.set({ tool, load: undefined, recasting: undefined });
  }

  select(keys: readonly string[]): void {
    const { desk } = this.#parts;
    if (keys.length > GROUP_SIZE_MAX) desk.tell(`A selection may have ${GROUP_SIZE_MAX} things.`);
    desk.set({ tool: 'select', selection: keys.slice(0, GROUP_SIZE_MAX), load: undefined, recasting: undefined });
  }

  /** If the server refuses them, the builder is told. */
  async commit(edits: Edit[]): Promise<void> {
    this.#parts.link.report(await this.#attempt(edits));
  }

  /** It is for the caller to show a refusal. */
  change(key: string, change: (thing: Thing) => Thing): Promise<Refusal> {
    const before = this.#parts.desk.state.things.get(key);
    return before ? this.#attempt([{ before, after: change(before) }]) : Promise.resolve('It is no longer there.');
  }

  /** Turns or scales what is about to be put down, or else what is selected. */
  adjust({ degrees = 0, factor = 1 }: { degrees?: number; factor?: number }): void {
    const { desk, surfaces } = this.#parts;
    const { load } = desk.state;
    if (load) desk.set({ load: { ...load, heading: load.heading + degrees, scale: load.scale * factor } });
    else this.#changeSelected((things) => rearranged(surfaces, things, { degrees, factor }));
  }

  /** The selected things, each on what is under it. */
  drop(): void {
    const { session, surfaces, ghosts } = this.#parts;
    this.#changeSelected((things) => {
      const space = withoutEntities(session.space, ghosts.entitiesOf(things, session.entities.values()));
      return things.map((thing) => {
        const position = surfaces.positionOf(thing.placement.position);
        return standing(thing, surfaces.restAt(position, position.cell, space));
      });
    });
  }

  remove(): void {
    const { desk } = this.#parts;
    void this.commit(desk.selected().map((before) => ({ before })));
    desk.set({ selection: [] });
  }

  copy(): void {
    const { desk, surfaces } = this.#parts;
    if (desk.selected().length > 0) clipboard = gather(surfaces, desk.selected(), '');
  }

  paste(): void {
    if (clipboard) this.#parts.desk.set({ load: clipboard, tool: 'select' });
  }

  duplicate(): void {
    if (this.#parts.desk.selected().length === 0) return;
    this.copy();
    this.paste();
  }

  takeBack(type: 'undo' | 'redo'): void {
    void this.#parts.link.order({ type });
  }

  async savePrefab(name: string): Promise<boolean> {
    const { desk, link, surfaces } = this.#parts;
    const pieces = gather(surfaces, desk.selected(), '').pieces.map(({ piece }) => ({ ...piece, part: undefined }));
    const isSaved = await link.order({ type: 'prefab', name, pieces });
    if (isSaved) desk.tell(`${name} is now among the prefabs.`);
    return isSaved;
  }

  deletePrefab(name: string): void {
    void this.#parts.link.order({ type: 'prefab', name });
  }

  /** An archetype with whatever properties it cannot do without. */
  blueprintOf(archetype: string, traits?: Blueprint['traits']): Blueprint {
    const fields = this.#parts.desk.state.catalogue?.archetypes.find(({ name }) => name === archetype)?.fields;
    const props = startingProps(fields ?? {}, this.here);
    return { archetype, ...(traits && { traits }), ...(Object.keys(props).length > 0 && { props }) };
  }

  /** Takes up a tile of the library, for the next click to put down. A new thing faces the builder, and a prefab lies as it was saved. */
  async takeUp(id: string, what: Blueprint | PrefabPiece[]): Promise<void> {
    const { desk, rig } = this.#parts;
    const given = Array.isArray(what) ? what : [{ ...what, offset: { x: 0, y: 0 } }];
    const pieces = await Promise.all(given.map(async (piece) => ({ piece, look: await this.#lookOf(piece) })));
    const heading = Array.isArray(what) ? 0 : roundTo(rig.shot.aim.heading + 180, GRID.degrees);
    if (desk.state.tool === 'place') desk.set({ load: { id, pieces, heading, scale: 1 } });
  }

  async recast(key: string, model: string): Promise<void> {
    const shown = await this.#parts.link.nameToFetch(model).catch(() => undefined);
    this.select([key]);
    const refusal = await this.change(key, ({ placement, look }) => ({
      look: { ...look, model: shown },
      placement: { ...placement, traits: { ...placement.traits, model } },
    }));
    this.#parts.link.report(refusal);
  }

  #attempt(given: Edit[]): Promise<Refusal> {
    const { link, ghosts } = this.#parts;
    const edits = given.filter(({ before, after }) => !isSame(before?.placement, after?.placement));
    if (edits.length === 0) return Promise.resolve(undefined);
    const answer = link.edit(edits);
    void ghosts.echo(edits, answer);
    return answer;
  }

  /** As near as can be told without the archetype's code. The server's word follows once it is placed. */
  async #lookOf({ archetype, traits = {} }: Blueprint): Promise<Thing['look']> {
    const { desk, link } = this.#parts;
    const usual = desk.state.catalogue?.archetypes.find(({ name }) => name === archetype)?.look;
    const model =
      traits.model === undefined ? usual?.model : await link.nameToFetch(traits.model).catch(() => undefined);
    return { model, name: traits.name ?? usual?.name, scale: traits.scale ?? usual?.scale ?? 1 };
  }

  #changeSelected(change: (things: Thing[]) => Thing[]): void {
    const things = this.#parts.desk.selected();
    if (things.length > 0) void this.commit(change(things).map((after, index) => ({ before: things[index], after })));
  }
}
