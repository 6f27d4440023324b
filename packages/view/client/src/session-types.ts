import type { ChunkCollision, CollisionSpace, Gait } from '@portalspace/mover';
import type { EventData, Look } from '@portalspace/protocol';
import type { AnimationTree, AnimationValues } from '@portalspace/sdk';
import type { Bounds, ChunkKey, Point, Position, Quat, SourceDescription } from '@portalspace/space';
import type { AssetLibrary } from './assets/library.ts';
import type { Sources } from './sources.ts';
import type { Transport } from './transport.ts';
import type { Completions, Effect, Ui } from './ui-types.ts';

/** Someone or something in sight. The same object is updated in place for as long as it stays in sight. */
export interface ClientEntity {
  readonly id: number;
  /** `player` or `spawned`. */
  readonly kind: string;
  readonly name: string;
  /** Such as `0x02000001` or `bundled:villager`. */
  readonly model: string;
  readonly scale: number;
  /** What plugins have added: tint, name plate, prompt and so on. A change brings a new object. */
  readonly look: Look | undefined;
  readonly position: Readonly<Position>;
  /** Compass degrees. */
  readonly heading: number;
  /** How its model lies, in full: its own rotation, its heading and any tilt. */
  readonly rotation: Readonly<Quat>;
  readonly gait: Gait;
  /** Only for the player's own: the degrees by which platforms have turned it so far. A camera turns by as much. */
  readonly turned?: number;
  /** The animation tree that its look names, and its parameters. A trigger's value counts the firings that were seen. */
  readonly tree?: AnimationTree;
  readonly parameters?: AnimationValues;
  /** For a vehicle. */
  readonly cab?: Cab;
  /** For someone in a vehicle. Seat 0 is the driver's. */
  readonly ride?: { vehicleId: number; seat: number };
}

/** Who is in a vehicle, and what its driver is doing. */
export interface Cab {
  /** The id of the player in each seat, or 0. */
  riders: readonly number[];
  /** How the vehicle lies, without its model's own rotation. */
  orientation: Quat;
  /** −1 to 1. */
  forward: number;
  steer: number;
  handbrake: boolean;
  /** Metres above its lowest. */
  fork: number;
  /** The id of what is on the fork. */
  load: number | undefined;
}

/** What the player wants. A field that is left out is 0 or false, except `heading`, which stays as it was. */
export interface Input {
  /** −1 to 1. */
  forward?: number;
  /** −1 to 1; positive is to the right. */
  strafe?: number;
  /** Compass degrees. */
  heading?: number;
  /** Swims or flies down. */
  dive?: boolean;
  run?: boolean;
  jump?: boolean;
  /** For a driver: 1 raises a fork, and −1 lowers it. */
  lift?: number;
}

export interface ChatLine {
  /** A player's name, or the sender that a plugin has given. Otherwise it is empty. */
  from: string;
  text: string;
  /** 0xRRGGBB: that of the sender's name, or without a sender, of the text. */
  color?: number;
  /** Absent for a line that is in no channel. */
  channel?: string;
}

export interface WorldInfo {
  /** Such as `lobby`, or `arena#3` for an instance. */
  id: string;
  /** The id of the game's first world. */
  home: string;
  name: string;
  spawn: Position;
  /** From this, `Sources` opens the source that the server runs. */
  source: SourceDescription;
  bounds: Bounds;
  libraries: { world: AssetLibrary; bundled: AssetLibrary };
  /** The bundled models' Setup ids, by name. */
  bundledModels: ReadonlyMap<string, number>;
  /** Of each chunk that builders or plugins have changed. It is kept current. */
  revisions: ReadonlyMap<ChunkKey, string>;
  /** The recipes of builders' and plugins' materials, by name. It is kept current. */
  materials: { readonly json: string };
}

export interface LinkStats {
  roundTripMs: number;
  bytesPerSecond: number;
  /** How often the server has disagreed with the prediction by more than a centimetre. */
  corrections: number;
  /** How far in the past others are shown. */
  delayMs: number;
}

export interface SessionEvents {
  chat: ChatLine;
  /** What plugins show has changed. */
  ui: Ui;
  effect: Effect;
  /** The server has moved the player, and turned them to this heading. */
  teleported: { heading: number };
  /** The session is in another world, or another instance. `world`, `me`, `entities`, `space` and `ui` are all that world's. */
  travelled: { world: string };
  /** The world's files have changed, and `world` with them. */
  renewed: undefined;
  /** The ground of these chunks has changed. */
  revised: ChunkKey[];
  /** `mayBuild` has changed. */
  builder: boolean;
  /** For those who may build: someone has changed placements or prefabs. */
  built: EventData['built'];
  /** What the player can wear, in answer to `dress`, `/outfit` or a plugin. */
  wardrobe: EventData['wardrobe'];
  /** The link dropped, and the session is trying to get it back. */
  reconnecting: undefined;
  /** Back in the world, as the same player. */
  reconnected: undefined;
  /** For good. `code` is stable; `world_changed` means that the server now has other dats, so start afresh. */
  closed: { code: string; message: string };
}

export interface SessionOptions {
  /** With neither a name nor a token, the session spectates. */
  name?: string;
  invite?: string;
  /** From an earlier session, to be the same player again. */
  token?: string;
  /** The id of the world that a spectator sees. Default: the first. */
  world?: string;
  /** How the server is reached. The default is a WebSocket and the global `fetch`. */
  transport?: Transport;
  /** Whether to try again after a dropped link. Default false. */
  reconnect?: boolean;
  /** Opens the world's source, from which the collision nearby is built. Without it, none is. */
  sources?: Sources;
  /** Whether the player's own movement is predicted. By default it is, if there are `sources`. */
  predict?: boolean;
  /** After a join, a reconnect or a teleport, the player is safe and stands still until `reportReady`. */
  loads?: boolean;
  /** Whether to carry on when the server comes back with other dats for a world of the same name. Default false. */
  followsRevisions?: boolean;
  /** Replaces fetching and parsing on this thread; the page asks its worker. */
  loadCollision?: (landblock: ChunkKey, world: WorldInfo) => Promise<ChunkCollision>;
}

/** Seeing and answering what plugins offer. What is sent while the link is down is dropped. */
export interface Interaction {
  readonly ui: Ui;
  /** Takes up the prompt in an entity's `look`. The server checks reach and line of sight. */
  use(entityId: number): void;
  /** Presses one of `ui.actions`. `aim` is a direction from the eyes; the default is straight ahead. */
  act(id: string, aim?: Point): void;
  /** Presses a button of a panel or a choice of a dialog. Without a choice, closes it. */
  answer(id: string, choice?: string): void;
  /** Sends the texts of a panel's fields, by their ids. A field that is left out keeps the value that it was shown with. */
  submit(id: string, values: Record<string, string>): void;
  /** How a command could go on. It has no options if the link drops first. */
  complete(text: string): Promise<Completions>;
}

/** A connection to a world. It runs its own 30 Hz timer for sending input. */
export interface Session extends Interaction {
  readonly world: WorldInfo;
  readonly token: string;
  /** The player's own entity, as predicted. A spectator has none. */
  readonly me: ClientEntity | undefined;
  /** All in sight, `me` included. Reading this, or `me`, brings the entities up to the present moment. */
  readonly entities: ReadonlyMap<number, ClientEntity>;
  /** Collision around the avatar and around the viewpoint. */
  readonly space: CollisionSpace;
  /** Whether the places around the avatar and the viewpoint are in `space`. */
  readonly spaceReady: boolean;
  /** The server's clock, for day and night. */
  readonly worldSeconds: number;
  readonly stats: LinkStats;
  readonly mayBuild: boolean;
  /** Held until the next call. */
  setInput(input: Input): void;
  /** Where the camera is; cheap enough to call every frame. A spectator sees the entities near it. */
  setViewpoint(position: Position): void;
  /** Chat, or a command if it starts with a slash. With a `channel` from `ui.channels`, it is chat for that channel. */
  say(text: string, options?: { channel?: string }): void;
  /** Replaces the outfit that the player has chosen. Without one, it asks for a `wardrobe` event. */
  dress(outfit?: EventData['wardrobe']['outfit']): void;
  /** With `loads`: the place where the avatar is has been drawn. Cheap enough to call every frame. */
  reportReady(): void;
  /** For a hidden tab, whose timers stop: the avatar rests and snapshots pause, but the link and chat stay. */
  setAway(away: boolean): void;
  /** Returns a function that unsubscribes. Chat that came before the first listener is delivered to it. */
  on<E extends keyof SessionEvents>(event: E, listener: (detail: SessionEvents[E]) => void): () => void;
  close(): Promise<void>;
}
