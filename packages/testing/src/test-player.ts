import { completeIntent, type Intent, packIntent } from '@portalspace/protocol';
import type { Connection, Runtime } from '@portalspace/runtime';
import type { Point, Position } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';
import { cosDegrees, sinDegrees } from '@portalspace/world';
import type { PlayedEffect, Screen, SeenEntity, ShownItem } from './screen.ts';

/** One connection of a player. It sends only what a page can, and that takes effect on the next tick. */
export interface TestPlayer {
  readonly id: number;
  readonly name: string;
  /** The server's own, as of the last tick. */
  readonly position: Position;
  /** The text of every chat line that this player has received, oldest first. */
  readonly messages: string[];
  /** What is on their screen, by the plugin's name and the item's key: `hud['race/clock']`. */
  readonly hud: Readonly<Record<string, ShownItem>>;
  /** The question that they are being asked. */
  readonly dialog: { title: string; text: string; choices: string[] } | undefined;
  /** Every effect and one-off animation that has reached them, oldest first. */
  readonly effects: PlayedEffect[];
  /** The action keys that they have. */
  readonly actions: readonly { id: string; key: string; label: string }[];
  /** The players and spawned entities that their page knows of, by id. One that comes into sight takes up to 6 ticks. */
  readonly entities: ReadonlyMap<number, SeenEntity>;
  /** Held until the next call, and sent on every tick. A field that is left out is 0 or false, except `heading`. */
  setInput(input: { forward?: number; strafe?: number; heading?: number; run?: boolean; jump?: boolean }): void;
  /** Chat, or a command if it starts with a slash. */
  say(text: string): void;
  /** Runs one tick, and resolves with the lines that the chat box would offer in place of this one. */
  complete(text: string): Promise<string[]>;
  /** Takes up an entity's prompt. Nothing happens from out of reach or sight. */
  use(entity: { id: number }): void;
  /** Presses the key of an action, given its name or its key. Without `aim` they aim level, along their heading. */
  act(action: string, aim?: Point): void;
  /** Presses a button of a panel in `hud`, given its id, or without one closes the panel. */
  press(panel: string, id?: string): void;
  /** Takes a choice of the open dialog, or without one closes it. Throws if it is not on offer. */
  answer(choice?: string): void;
  /** Drops the link. The avatar waits 15 seconds, and joining under the same name resumes it. */
  disconnect(): void;
  /** Leaves the world, as of the next tick. */
  leave(): void;
}

function findOffered<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => string[],
  wanted: string,
  whose: string,
): Item {
  const found = items.find((item) => namesOf(item).includes(wanted));
  if (found) return found;
  throw new Error(`"${wanted}" is not among ${whose}: ${items.map((item) => namesOf(item)[0]).join(', ') || 'none'}.`);
}

/** `sendInput` does what a client does on each of its ticks. */
export function createTestPlayer(
  { sim }: Runtime,
  connection: Connection,
  name: string,
  screen: Screen,
  tick: () => Promise<void>,
): { player: TestPlayer; sendInput(): void } {
  const id = connection.entityId!;
  let position = positionOf(sim, sim.slots.get(id)!);
  let held: Intent = completeIntent({}, sim.components.Transform.heading[sim.slots.get(id)!]);
  let sequence = 0;

  function locate(): Position {
    const slot = sim.slots.get(id);
    return (position = slot === undefined ? position : positionOf(sim, slot));
  }
  function send(message: Parameters<Connection['receive']>[0]): void {
    if (screen.isClosed) throw new Error(`${name} is no longer connected. Join again.`);
    connection.receive(message);
  }
  function end(how: 'left' | 'dropped'): void {
    locate();
    screen.isClosed = true;
    connection.end(how);
  }

  const player: TestPlayer = {
    id,
    name,
    messages: screen.messages,
    effects: screen.effects,
    entities: screen.entities,
    get position() {
      return locate();
    },
    get hud() {
      return screen.hud;
    },
    get actions() {
      return screen.actions;
    },
    get dialog() {
      const { dialog } = screen;
      return dialog && { title: dialog.title, text: dialog.text, choices: dialog.choices.map(({ label }) => label) };
    },
    setInput(input) {
      held = completeIntent(input, held.heading);
    },
    say: (text) => send({ type: 'command', text }),
    async complete(text) {
      send({ type: 'complete', text });
      await tick();
      return screen.completions?.options.map((option) => option.text) ?? [];
    },
    use: (entity) => send({ type: 'use', entityId: entity.id }),
    act(wanted, { x, y, z } = { x: sinDegrees(held.heading), y: cosDegrees(held.heading), z: 0 }) {
      const action = findOffered(screen.actions, (known) => [known.id, known.key], wanted, `${name}'s actions`);
      send({ type: 'action', id: action.id, x, y, z });
    },
    press(panel, choice) {
      findOffered(Object.keys(screen.hud), (key) => [key], panel, `${name}'s HUD items`);
      send({ type: 'answer', id: panel, choice });
    },
    answer(wanted) {
      const { dialog } = screen;
      if (!dialog) throw new Error(`${name} is not being asked anything.`);
      const choice =
        wanted === undefined ? wanted : findOffered(dialog.choices, ({ label }) => [label], wanted, 'the choices').id;
      send({ type: 'answer', id: dialog.id, choice });
    },
    disconnect: () => end('dropped'),
    leave: () => end('left'),
  };
  function sendInput(): void {
    locate();
    if (!screen.isClosed)
      send({ type: 'input', sequence: ++sequence, ...packIntent(held), seenTick: sim.tick, delay: 0 });
  }
  return { player, sendInput };
}
