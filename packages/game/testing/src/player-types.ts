import type { EventData, Look } from '@portalspace/protocol';
import type { Point, Position } from '@portalspace/sdk';

export type Tagged<Name extends keyof EventData> = { [Type in Name]: { type: Type } & EventData[Type] }[Name];

/** A HUD item as a page is sent it. Colours are numbers, and a bar has a `fraction`. */
export type ShownItem = Tagged<
  'text' | 'bar' | 'list' | 'image' | 'table' | 'row' | 'column' | 'marker' | 'label' | 'panel'
>;
export type PlayedEffect = Tagged<'particles' | 'sound' | 'shake' | 'floater' | 'animate'>;

/** An entity as a page is told of it. */
export interface SeenEntity extends NonNullable<Look> {
  id: number;
  name: string;
  model: string;
  scale: number;
}

/** One connection of a player. It sends only what a page can, and that takes effect on the next tick. */
export interface TestPlayer {
  readonly id: number;
  readonly name: string;
  /** The id of the world that they are in. */
  readonly world: string;
  /** The server's own, as of the last tick. */
  readonly position: Position;
  /** The text of every chat line that this player has received, oldest first. */
  readonly messages: string[];
  /** The same lines, each with its sender, colour and channel. */
  readonly chat: EventData['chat'][];
  /** The channels in which they may speak. A change of members takes up to 6 ticks to show here. */
  readonly channels: EventData['channels']['channels'];
  /** The camera that plugins impose on them, if any, and whether they may fly and use the maps. */
  readonly view: EventData['view'];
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
  /** Held until the next call or the next world, and sent on every tick. A field that is left out is 0 or false, except `heading`. */
  setInput(input: {
    forward?: number;
    strafe?: number;
    heading?: number;
    run?: boolean;
    jump?: boolean;
    dive?: boolean;
    lift?: number;
  }): void;
  /** Chat, or a command if it starts with a slash. With a `channel`, it is chat for that channel. */
  say(text: string, options?: { channel?: string }): void;
  /** Runs one tick, and resolves with the lines that the chat box would offer in place of this one. */
  complete(text: string): Promise<string[]>;
  /** Takes up an entity's prompt. Nothing happens from out of reach or sight. */
  use(entity: { id: number }): void;
  /** Presses the key of an action, given its name or its key. Without `aim` they aim level, along their heading. */
  act(action: string, aim?: Point): void;
  /** Presses a button of a panel in `hud`, given its id, or without one closes the panel. */
  press(panel: string, id?: string): void;
  /** Fills in fields of a panel in `hud`, by their ids, and submits it. Throws if one is not there, or its text is too long. */
  submit(panel: string, values: Record<string, string>): void;
  /** Takes a choice of the open dialog, by its label or its index, or without one closes it. Throws if it is not on offer. */
  answer(choice?: string | number): void;
  /** Drops the link. The avatar waits 15 seconds, and joining under the same name resumes it. */
  disconnect(): void;
  /** Leaves the world, as of the next tick. */
  leave(): void;
}
