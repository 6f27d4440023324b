import { boundsOfTriangles, type Box } from '@portalspace/physics';
import { revisionOfModel } from '@portalspace/world';
import type { Core } from '../core/core.ts';

/** Tells the simulation how large the models of spawned entities are, and what the solid ones collide with. */
export class ModelShapes {
  readonly #core: Core;
  /** The models whose bounds have been asked for, and whether their shapes have too. */
  readonly #asked = new Map<string, boolean>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Call whenever an entity's traits have changed, with the current name of its model. */
  require(model: string, isSolid: boolean): void {
    const { engine } = this.#core;
    if (!this.#asked.has(model)) {
      if (revisionOfModel(model) !== undefined) this.#forgetUnusedRevisions();
      this.#asked.set(model, false);
      engine.track(this.#sendBounds(model));
    }
    if (!isSolid || this.#asked.get(model)) return;
    this.#asked.set(model, true);
    engine.track(this.#sendShape(model));
  }

  /** A plugin's model gets a new name whenever its file is saved, and each one's shape may take megabytes. */
  #forgetUnusedRevisions(): void {
    const { sim, inbox } = this.#core.engine;
    const used = new Set(Array.from(sim.slots.values(), (slot) => sim.components.Identity.appearance[slot].model));
    for (const model of this.#asked.keys()) {
      if (used.has(model) || revisionOfModel(model) === undefined) continue;
      this.#asked.delete(model);
      inbox.push({ type: 'forgetModel', model });
    }
  }

  async #loadBounds(model: string): Promise<Box | undefined> {
    const revision = revisionOfModel(model);
    if (revision === undefined) return this.#core.engine.loadBounds(model);
    const compiled = await this.#core.models.find(revision);
    return compiled && boundsOfTriangles(compiled.collision);
  }

  async #sendBounds(model: string): Promise<void> {
    const box = await this.#loadBounds(model);
    if (box) this.#core.engine.inbox.push({ type: 'bounds', model, box });
  }

  async #sendShape(model: string): Promise<void> {
    const { engine, models } = this.#core;
    const shape = await models.loadShape(model);
    engine.inbox.push({ type: 'shape', model, shape });
    if (!shape)
      engine.log.warn({}, `Model ${model} has no shape to collide with. Give solid a width, depth and height.`);
  }
}
