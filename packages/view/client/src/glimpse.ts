import { type ServerMessage, serverFrames } from '@portalspace/protocol';
import { Display } from './display.ts';
import { SessionEmitter } from './emitter.ts';
import { Replica } from './replica.ts';
import type { ClientEntity, WorldInfo } from './session-types.ts';
import type { Transport } from './transport.ts';
import type { View } from './ui-types.ts';
import { describeWorld, fetchedBy, withRules } from './world-info.ts';

/** What a spectator knows after one frame. */
export interface Glimpse {
  world: WorldInfo;
  entities: ClientEntity[];
  view: View;
}

/** Only the paths of addresses under it mean anything. */
const BASE = new URL('http://glimpse.invalid/');

/** For a picture, which needs no session. The world's assets will come through `fetch`. */
export function readGlimpse(
  world: ServerMessage<'welcome'>['world'],
  frame: Uint8Array,
  { fetch }: Pick<Transport, 'fetch'>,
): Glimpse {
  const replica = new Replica({ predict: false });
  const display = new Display(new SessionEmitter(), () => {});
  const { building } = display;
  building.restart(world.landblocks ?? []);
  const decoded = serverFrames.decode(frame);
  if (!decoded.ok) throw new Error(decoded.message);
  for (const message of decoded.messages) {
    if (message.type === 'event') display.receive(message);
    else replica.receive(message, 0);
  }
  display.settle();
  replica.showLatest();
  const described = withRules(describeWorld(BASE, {}, { world, token: '' }, building), building.rules);
  return { world: fetchedBy({ fetch }, described), entities: [...replica.entities.values()], view: display.ui.view };
}
