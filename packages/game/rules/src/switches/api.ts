import { defineEvent, defineService, type Player, type PluginContext } from 'portalspace';

/** Named wires that are on or off, and stay so across restarts. Names match in any letter case. */
export interface Channels {
  isOn(channel: string): boolean;
  set(channel: string, on: boolean, by?: Player): void;
  /** Runs at once, and whenever the channel changes, until `owner` ends. */
  watch(owner: PluginContext, channel: string, handler: (on: boolean) => unknown): void;
}
export const Channels = defineService<Channels>('switches');

export interface ChannelChanged {
  /** In lower case. */
  readonly channel: string;
  readonly on: boolean;
  readonly by: Player | undefined;
}
export const ChannelChanged = defineEvent<ChannelChanged>('switches.channelChanged');
