import type { Player, TellOptions } from './entities.ts';
import type { Color } from './values.ts';

/** Players of one group hear one another. `true` is a group like any other, and `false` and `undefined` are none. */
export type ChatGroup = string | number | boolean | undefined;

export interface ChannelOptions {
  /** What players see. Default: its name. */
  label?: string;
  color?: Color;
  /**
   * Who is in the channel, and with whom: return a player's team, or whether they are a member. It is asked for each line,
   * so a change holds at once. Default: everyone is in one group.
   */
  groupOf?: (player: Player) => ChatGroup;
}

/** A channel that a plugin has added. */
export interface Channel {
  readonly name: string;
  /** Shows a line to its members, or to those of one `group`. */
  tell(text: string, options?: TellOptions & { group?: ChatGroup }): void;
  remove(): void;
}

/** `ctx.chat` */
export interface Chat {
  /** Adds a channel, until this context ends. Its members can choose it in their chat box, and nobody else hears it. */
  addChannel(name: string, options?: ChannelOptions): Channel;
}
