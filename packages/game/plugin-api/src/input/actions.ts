import { check, handler, type Owner, Registry, type Runner } from '@portalspace/plugin-host';
import { eventMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import type { ActionDefinition, Point } from '@portalspace/sdk';
import { z } from 'zod';
import type { PlayerHandle } from '../entities/player.ts';
import type { Engine } from '../engine.ts';
import { label, name as nameSchema } from '../schemas.ts';

interface Needs {
  engine: Pick<Engine, 'send'>;
  runner: Runner;
}

const ACTIONS_MAX = 64;

const actionSchema = z.strictObject({
  key: z.string().regex(/^[A-Z][A-Za-z\d]{1,31}$/, 'expected a physical key such as KeyQ, Digit1 or Mouse0'),
  label,
  permission: nameSchema.optional(),
  run: handler,
});

const mayUse = (player: PlayerHandle, { permission }: ActionDefinition): boolean =>
  permission === undefined || player.can(permission);

/** The keys that plugins have given to players. */
export class Actions {
  readonly #needs: Needs;
  readonly #registry = new Registry<ActionDefinition>(
    (name) => `The action ${name}`,
    () => this.refresh(),
  );
  /** As JSON, the list that each player has. */
  readonly #sent = new WeakMap<PlayerHandle, string>();
  #isStale = false;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  add(owner: Owner, name: string, definition: ActionDefinition): () => void {
    check(nameSchema, name, "An action's name");
    const checked = check(actionSchema, definition, name);
    if (this.#registry.size >= ACTIONS_MAX && !this.#registry.get(name))
      throw new RangeError(`A world may have ${ACTIONS_MAX} actions, and this one does.`);
    return this.#registry.add(owner, name, { ...definition, label: checked.label });
  }

  /** Call from a step. */
  run(player: PlayerHandle, name: string, { x, y, z }: Point): void {
    const action = this.#registry.get(name);
    const length = Math.hypot(x, y, z);
    if (!action || !mayUse(player, action.item) || length === 0) return;
    const aim = { x: x / length, y: y / length, z: z / length };
    this.#needs.runner.soon({
      owner: action.owner,
      what: `the action ${name}`,
      code: () => action.item.run({ player, aim }),
    });
  }

  refresh(): void {
    this.#isStale = true;
  }

  /** The player has just joined or resumed. */
  reset(player: PlayerHandle): void {
    this.#sent.delete(player);
    this.refresh();
  }

  /** Call once a tick. Nothing announces a change of role, so keys that need a permission are looked over every second. */
  update(tick: number): void {
    if (tick % TICKS_PER_SECOND === 0 && this.#registry.list().some(({ item }) => item.permission)) this.refresh();
  }

  send(players: Iterable<PlayerHandle>): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    const all = this.#registry.list();
    for (const player of players) {
      const actions = all.flatMap(({ name, item }) =>
        mayUse(player, item) ? { id: name, key: item.key, label: item.label } : [],
      );
      const json = JSON.stringify(actions);
      if (json !== (this.#sent.get(player) ?? '[]'))
        this.#needs.engine.send(player.id, eventMessage('actions', { actions }));
      this.#sent.set(player, json);
    }
  }
}
