import { completeIntent, fillMessages, fits, flattenElements, type Intent, packIntent } from '@portalspace/protocol';
import type { Connection, GameConnection } from '@portalspace/runtime';
import type { Position } from '@portalspace/sdk';
import { positionOf, type Simulation } from '@portalspace/sim';
import { cosDegrees, sinDegrees, turnBetween } from '@portalspace/space';
import type { TestPlayer } from './player-types.ts';
import type { Screen } from './screen.ts';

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
  connection: GameConnection,
  name: string,
  screen: Screen,
  tick: () => Promise<void>,
): { player: TestPlayer; sendInput(): void; arrived(): void } {
  const id = connection.entityId!;
  let sim: Simulation = connection.world.runtime.sim;
  let position = positionOf(sim, sim.slots.get(id)!);
  /** In a new world they let go of the keys, and face the way that they were put. */
  let intent: Intent | undefined;
  let sequence = 0;

  function heldIntent(): Intent {
    return (intent ??= completeIntent({}, sim.components.Transform.heading[sim.slots.get(id) ?? 0]));
  }
  function arrived(): void {
    screen.clear();
    [sim, intent, sequence] = [connection.world.runtime.sim, undefined, 0];
  }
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
    chat: screen.chat,
    effects: screen.effects,
    entities: screen.entities,
    get world() {
      return connection.world.id;
    },
    get position() {
      return locate();
    },
    get hud() {
      return screen.hud;
    },
    get channels() {
      return screen.channels;
    },
    get view() {
      return screen.view;
    },
    get actions() {
      return screen.actions;
    },
    get dialog() {
      const { dialog } = screen;
      return dialog && { title: dialog.title, text: dialog.text, choices: dialog.choices.map(({ label }) => label) };
    },
    setInput(input) {
      intent = completeIntent(input, heldIntent().heading);
    },
    say: (text, { channel } = {}) =>
      send(channel === undefined ? { type: 'command', text } : { type: 'speak', channel, text }),
    async complete(text) {
      send({ type: 'complete', text });
      await tick();
      return screen.completions?.options.map((option) => option.text) ?? [];
    },
    use: (entity) => send({ type: 'use', entityId: entity.id }),
    act(wanted, { x, y, z } = { x: sinDegrees(heldIntent().heading), y: cosDegrees(heldIntent().heading), z: 0 }) {
      const action = findOffered(screen.actions, (known) => [known.id, known.key], wanted, `${name}'s actions`);
      send({ type: 'action', id: action.id, x, y, z });
    },
    press(panel, choice) {
      findOffered(Object.keys(screen.hud), (key) => [key], panel, `${name}'s HUD items`);
      send({ type: 'answer', id: panel, choice });
    },
    submit(panel, values) {
      const item = findOffered(Object.values(screen.hud), (shown) => [shown.id], panel, `${name}'s HUD items`);
      const parts = item.type === 'panel' ? item.sections.flatMap(({ items }) => flattenElements(items)) : [];
      const fields = parts.filter((element) => element.type === 'field');
      for (const [key, text] of Object.entries(values)) {
        const { lengthMax } = findOffered(fields, (field) => [field.id], key, `the fields of ${panel}`);
        if (!fits(text, lengthMax)) throw new Error(`The field "${key}" holds ${lengthMax} characters.`);
      }
      fillMessages(panel, values).forEach(send);
    },
    answer(wanted) {
      const { dialog } = screen;
      if (!dialog) throw new Error(`${name} is not being asked anything.`);
      const { id, choices } = dialog;
      if (wanted === undefined) return send({ type: 'answer', id, choice: undefined });
      const choice =
        typeof wanted === 'number'
          ? choices[wanted]
          : findOffered(choices, ({ label }) => [label], wanted, 'the choices');
      if (!choice) throw new Error(`There is no choice ${wanted}. They go from 0 to ${choices.length - 1}.`);
      send({ type: 'answer', id, choice: choice.id });
    },
    disconnect: () => end('dropped'),
    leave: () => end('left'),
  };
  let stood = { deck: 0, deckHeading: 0 };
  function turnWithDeck(): void {
    const { deck, deckHeading } = sim.components.Mover.body[sim.slots.get(id) ?? -1] ?? stood;
    if (deck === stood.deck) heldIntent().heading += turnBetween(stood.deckHeading, deckHeading);
    stood = { deck, deckHeading };
  }
  function sendInput(): void {
    locate();
    turnWithDeck();
    if (!screen.isClosed)
      send({ type: 'input', sequence: ++sequence, ...packIntent(heldIntent()), seenTick: sim.tick, delay: 0 });
  }
  heldIntent();
  return { player, sendInput, arrived };
}
