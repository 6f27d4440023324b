import { check, type Owner, type Writes } from '@portalspace/plugin-host';
import { eventMessage } from '@portalspace/protocol';
import { type Dialog, DIALOG_LIMITS } from '@portalspace/sdk';
import { z } from 'zod';
import type { PlayerHandle } from '../entities/player.ts';
import type { Engine } from '../engine.ts';
import { label } from '../schemas.ts';

interface Needs {
  engine: Pick<Engine, 'send' | 'sim'>;
  writes: Writes;
}

const whole = z.string().transform((text) => text.toWellFormed());
const choiceSchema = z.union([
  z.string().transform((text) => ({ id: text, label: text.toWellFormed() })),
  z.strictObject({ id: z.string(), label: whole }),
]);
const dialogSchema = z
  .strictObject({
    title: label.default(''),
    text: whole,
    choices: z.array(choiceSchema).min(1).max(DIALOG_LIMITS.choices),
  })
  .refine(
    ({ text, choices }) =>
      choices.reduce((sum, choice) => sum + choice.label.length, text.length) <= DIALOG_LIMITS.characters,
    `its text and choices have over ${DIALOG_LIMITS.characters} characters`,
  );

interface Open {
  id: string;
  /** By the id that the page answers with. */
  choices: Map<string | undefined, string>;
  end(choice: string | undefined): void;
}

/** The one question that each player is being asked. */
export class Dialogs {
  readonly #needs: Needs;
  readonly #open = new Map<PlayerHandle, Open>();
  #asked = 0;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  ask(owner: Owner, player: PlayerHandle, dialog: Dialog<string>): Promise<string | undefined> {
    const { engine, writes } = this.#needs;
    const { title, text, choices } = check(dialogSchema, dialog, 'dialog');
    // A plugin's name is never empty, so no panel has such an id.
    const id = `/${++this.#asked}`;
    const buttons = choices.map((choice, index) => ({ id: String(index), label: choice.label }));
    return owner.promise((end) => {
      const open: Open = { id, choices: new Map(choices.map((choice, index) => [String(index), choice.id])), end };
      const begin = (): void => {
        if (owner.ended) return;
        if (!player.connected) return end(undefined);
        this.dismiss(player);
        this.#open.set(player, open);
        engine.send(player.id, eventMessage('dialog', { id, title, text, choices: buttons }));
      };
      writes.push(begin, () => end(undefined), owner.plugin);
      return () => {
        if (this.#open.get(player) !== open) return;
        this.#open.delete(player);
        engine.send(player.id, eventMessage('hide', { id }));
      };
    });
  }

  answer(player: PlayerHandle, id: string, choice: string | undefined): void {
    const open = this.#open.get(player);
    if (open?.id === id && (choice === undefined || open.choices.has(choice))) open.end(open.choices.get(choice));
  }

  dismiss(player: PlayerHandle): void {
    this.#open.get(player)?.end(undefined);
  }

  /** Call once a tick. */
  update(): void {
    for (const player of this.#open.keys()) if (!player.connected) this.dismiss(player);
  }
}
