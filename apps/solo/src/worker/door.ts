import { type Arrival, arrivalOf, Crossing, welcome } from '@portalspace/edge/crossing';
import {
  type ClientMessage,
  clientFrames,
  NAME_LENGTH_MAX,
  serverFrames,
  type ServerMessage,
  tidyName,
} from '@portalspace/protocol';
import { type Connection, type Game, type GameWorld, type Link, roleCan } from '@portalspace/runtime';
import type { BrowserSaves } from './browser-saves.ts';
import type { Site } from './site.ts';

export interface Hosting {
  game: Game;
  site: Site;
  enrol: BrowserSaves['enrol'];
}

interface Channel {
  send(frame: Uint8Array): void;
  end(): void;
}

/** Whoever has the browser may be any of its players, so a token says nothing. */
const TOKEN = 'solo';
const NO_PLACE = 'There is nowhere to stand at the spawn point.';

/** The page's way into the game, which is to the runtime what a socket is on a server. */
export class Door implements Link {
  /** Or why the game could not start. */
  readonly #hosting: Hosting | string;
  readonly #channel: Channel;
  readonly #crossing = new Crossing();
  #connection: Connection | undefined;
  #hasEnded = false;

  constructor(hosting: Hosting | string, channel: Channel) {
    this.#hosting = hosting;
    this.#channel = channel;
  }

  send(messages: readonly ServerMessage[]): void {
    const due = this.#crossing.frameFor(messages);
    if (due) this.#channel.send(serverFrames.encode(due));
  }

  close(code: string, message: string): void {
    this.#channel.send(serverFrames.encode([{ type: 'goodbye', code, message }]));
    this.end('left');
  }

  end(how: 'left' | 'dropped'): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#connection?.end(how);
    this.#channel.end();
  }

  receive(frame: Uint8Array): void {
    const decoded = clientFrames.decode(frame);
    if (!decoded.ok) return this.close(decoded.code, decoded.message);
    for (const message of decoded.messages) {
      if (message.type === 'hello') void this.#enter(message);
      else if (this.#crossing.admits(message) && message.type !== 'entered') this.#connection?.receive(message);
    }
  }

  async #enter(hello: ClientMessage<'hello'>): Promise<void> {
    if (typeof this.#hosting === 'string') return this.close('refused', this.#hosting);
    const { game, site, enrol } = this.#hosting;
    if (hello.name === undefined) {
      const world = hello.world === undefined ? game.first : game.get(hello.world);
      if (!world) return this.close('unknown_world', 'No world of that id is open.');
      return this.#welcome(world.runtime.spectate(this, world.spawn), arrivalIn(site, world, undefined));
    }
    const typed = tidyName(hello.name);
    if (typed === undefined) return this.close('bad_name', `A name needs 1 to ${NAME_LENGTH_MAX} visible characters.`);
    const { key, name, number } = enrol(typed);
    const { avatars } = site.manifest;
    const can = (permission: string): boolean => roleCan('player', permission);
    const joined = await game.join({ key, name, model: avatars[number % avatars.length], role: 'player', can }, this, {
      onTravel: ({ world, entityId }) => this.#crossing.begin(arrivalIn(site, world, entityId)),
    });
    if (!joined.ok) return this.close(joined.code, 'message' in joined ? joined.message : NO_PLACE);
    if (hello.loads) joined.value.awaitReadiness();
    this.#welcome(joined.value, arrivalIn(site, joined.value.world, joined.value.entityId));
  }

  #welcome(connection: Connection, arrival: Arrival): void {
    if (this.#hasEnded) return connection.end('left');
    this.#connection = connection;
    welcome(connection, arrival, TOKEN);
  }
}

function arrivalIn(site: Site, world: GameWorld, entityId: number | undefined): Arrival {
  const { id, listedId, spawn } = world;
  return arrivalOf({ entityId, world }, { ...site.world(listedId).description, id, spawn });
}
