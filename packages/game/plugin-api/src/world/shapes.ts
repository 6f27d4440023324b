import { boundsOfTriangles, type Box } from '@portalspace/mover';
import { revisionOfModel, shownCollision, splitVariant } from '@portalspace/space';
import type { Models } from '../assets/models.ts';
import type { Engine } from '../engine.ts';

interface Needs {
  engine: Pick<Engine, 'inbox' | 'log' | 'loadBounds' | 'track' | 'trackSolid'>;
  models: Models;
}

/** Tells the simulation how large the models of spawned entities are, and what the solid ones collide with. */
export class ModelShapes {
  readonly #needs: Needs;
  /** The models whose bounds have been asked for, and whether their shapes have too. */
  readonly #asked = new Map<string, boolean>();
  /** By entity. The simulation hears of a change only later. */
  readonly #worn = new Map<number, string>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Call whenever an entity's traits have changed, with the current name of its model. */
  require(id: number, model: string, isSolid: boolean): void {
    const { engine } = this.#needs;
    if (!this.#asked.has(model)) {
      if (revisionOfModel(model) !== undefined) this.#forgetUnusedRevisions();
      this.#asked.set(model, false);
      engine.track(this.#sendBounds(model));
    }
    this.#worn.set(id, model);
    if (!isSolid || this.#asked.get(model)) return;
    this.#asked.set(model, true);
    engine.trackSolid(this.#sendShape(model));
  }

  release(id: number): void {
    this.#worn.delete(id);
  }

  /** A plugin's model gets a new name whenever its file is saved, and each one's shape may take megabytes. */
  #forgetUnusedRevisions(): void {
    const { inbox } = this.#needs.engine;
    const used = new Set(this.#worn.values());
    for (const model of this.#asked.keys()) {
      if (used.has(model) || revisionOfModel(model) === undefined) continue;
      this.#asked.delete(model);
      inbox.push({ type: 'forgetModel', model });
    }
  }

  async #loadBounds(model: string): Promise<Box | undefined> {
    const revision = revisionOfModel(model);
    if (revision === undefined) return this.#needs.engine.loadBounds(model);
    const compiled = await this.#needs.models.find(revision);
    return (
      compiled && boundsOfTriangles(shownCollision(compiled.collision, compiled.nodes, splitVariant(model).variant))
    );
  }

  async #sendBounds(model: string): Promise<void> {
    const box = await this.#loadBounds(model);
    if (box && this.#asked.has(model)) this.#needs.engine.inbox.push({ type: 'bounds', model, box });
  }

  async #sendShape(model: string): Promise<void> {
    const { engine, models } = this.#needs;
    const shape = await models.loadShape(model);
    if (!this.#asked.has(model)) return;
    engine.inbox.push({ type: 'shape', model, shape });
    if (!shape)
      engine.log.warn({}, `Model ${model} has no shape to collide with. Give solid a width, depth and height.`);
  }
}
