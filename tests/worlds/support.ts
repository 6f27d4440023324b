import { onTestFinished } from 'vitest';
import { definePlugin, type Player, type PluginContext } from '@portalspace/sdk';
import { createTestWorld, type TestWorld, type TestWorldOptions } from '@portalspace/testing';

export const WORLDS = {
  lobby: { type: 'flat' },
  hills: { type: 'flat', spawn: '100,0' },
  arena: { type: 'flat', spawn: '0,50', instanced: true },
} as const;

export async function openGame(options: TestWorldOptions = {}): Promise<
  TestWorld & {
    copies: Map<string, PluginContext>;
    handle(player: { id: number; world: string }): Player;
    complaints(): string[];
  }
> {
  const copies = new Map<string, PluginContext>();
  const probe = definePlugin({ name: 'probe', apiVersion: 1, setup: (ctx) => void copies.set(ctx.world.id, ctx) });
  const world = await createTestWorld({ worlds: WORLDS, ...options, plugins: [...(options.plugins ?? []), probe] });
  onTestFinished(() => world.close());
  return Object.assign(world, {
    copies,
    handle: ({ id, world: where }) => copies.get(where).entities.get(id) as Player,
    complaints: () =>
      world.logs.filter(({ level }) => level === 'warn' || level === 'error').map(({ message }) => message),
  });
}
