import { definePlugin, type Place, type Player, type PluginContext, type Sound } from 'portalspace';
import { createAnnouncer } from '../common/notices.ts';
import { onToggle } from '../common/using.ts';
import { ChannelChanged, Channels } from './api.ts';

const CLUNK: Sound = { notes: 'C3 G2:2', noteSeconds: 0.06, wave: 'square', volume: 0.25, range: 20 };

/** Two triggers that lead into each other would otherwise toss a player to and fro. */
const TELEPORT_COOLDOWN_SECONDS = 3;

const fold = (channel: string): string => channel.trim().toLowerCase();

function createChannels({ storage, events }: PluginContext): Channels {
  const keyOf = (channel: string): string => `on/${fold(channel)}`;
  const isOn = (channel: string): boolean => storage.get(keyOf(channel)) === true;
  return {
    isOn,
    set(channel, on, by) {
      if (on === isOn(channel)) return;
      if (on) storage.set(keyOf(channel), true);
      else storage.delete(keyOf(channel));
      events.emit(ChannelChanged, { channel: fold(channel), on, by });
    },
    watch(owner, channel, handler) {
      owner.names.add('channel', fold(channel));
      // An earlier handler may have changed it again, so the event's own state could be out of date.
      owner.events.on(ChannelChanged, (event) => event.channel === fold(channel) && handler(isOn(channel)));
      handler(isOn(channel));
    },
  };
}

function addSwitches(ctx: PluginContext, channels: Channels): void {
  ctx.archetypes.add('switch', {
    props: {
      channel: { type: 'text', names: 'channel', open: true, optional: true, help: 'Turned on and off by using it' },
    },
    traits: { model: 'bundled:lever', plate: false, prompt: 'Pull the lever', animation: 'off' },
    setup(lever, scope) {
      const { channel } = lever.props;
      const show = (on: boolean): unknown => lever.exists && lever.set({ animation: on ? 'on' : 'off' });
      if (channel) channels.watch(scope, channel, show);
      onToggle(scope, lever, (player) => {
        const on = lever.traits.animation !== 'on';
        scope.ui.play('everyone', { type: 'sound', at: lever, ...CLUNK });
        if (channel) channels.set(channel, on, player);
        else show(on);
      });
    },
  });
}

function createTeleporter({ time }: PluginContext): (player: Player, to: Place) => Promise<void> {
  const restsUntil = new WeakMap<Player, number>();
  return async (player, to) => {
    if (time.seconds < (restsUntil.get(player) ?? 0)) return;
    restsUntil.set(player, Infinity);
    await player.teleport(to).finally(() => restsUntil.set(player, time.seconds + TELEPORT_COOLDOWN_SECONDS));
  };
}

function addTriggers(ctx: PluginContext, channels: Channels): void {
  const announce = createAnnouncer(ctx);
  const carry = createTeleporter(ctx);
  /** By channel, how many players stand in its triggers. */
  const standing = new Map<string, number>();
  ctx.archetypes.add('trigger', {
    props: {
      radius: { type: 'number', min: 0, max: 200, default: 2, help: 'Metres' },
      channel: { type: 'text', names: 'channel', open: true, optional: true, help: 'On while anyone stands inside' },
      latches: { type: 'boolean', default: false, help: 'Leaves its channel on, for a door that shuts by itself' },
      text: { type: 'text', optional: true, help: 'Shown for a moment to whoever enters' },
      to: { type: 'place', optional: true, help: 'Whoever enters is taken there' },
    },
    traits: { model: 'bundled:signpost', plate: false, hidden: true },
    setup({ props: { radius, channel, latches, text, to }, position }, scope) {
      let inside = 0;
      if (channel) scope.names.add('channel', fold(channel));
      function count(change: number, by?: Player): void {
        if (!channel || change === 0) return;
        if (latches) return change > 0 ? channels.set(channel, true, by) : undefined;
        const total = (standing.get(fold(channel)) ?? 0) + change;
        inside += change;
        if (total > 0) standing.set(fold(channel), total);
        else standing.delete(fold(channel));
        channels.set(channel, total > 0, by);
      }
      scope.onDispose(() => count(-inside));
      scope.triggers.add({
        at: position,
        radius,
        onEnter(player) {
          count(1, player);
          if (text) announce(player, text);
          return to && carry(player, to);
        },
        onLeave: (player) => count(-1, player),
      });
    },
  });
}

/** Levers and pressure plates, and the channels that wire them to doors and to other plugins. */
export default definePlugin({
  name: 'switches',
  apiVersion: 1,
  setup(ctx) {
    const channels = createChannels(ctx);
    ctx.services.provide(Channels, channels);
    addSwitches(ctx, channels);
    addTriggers(ctx, channels);
  },
});
