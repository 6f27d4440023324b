import type { Logger } from '@portalspace/common';
import type { Box, Shape } from '@portalspace/mover';
import type { EventData, ServerMessage } from '@portalspace/protocol';
import type { PictureOptions, PlacementSource, PluginStorage } from '@portalspace/sdk';
import type { Command, Simulation } from '@portalspace/sim';
import type { Bounds, BuiltRoads, Notation, Pause, Place, Position, Rig, RoadMap, RuledLand } from '@portalspace/space';
import type { WorksPort } from './world/buildings.ts';
import type { GamePort, GameRecords } from './worlds/game-port.ts';

/** A figure that a player has brought, and that the host serves. */
export interface UploadedAvatar {
  /** With its revision. */
  readonly model: string;
  /** Brings it to a person's size. */
  readonly scale: number;
  readonly title: string;
}

/** What the plugin host needs of the world that it runs in. */
export interface Engine {
  readonly sim: Simulation;
  readonly log: Logger;
  readonly inbox: {
    readonly flushes: number;
    nextId(): number;
    push(command: Command): void;
    applied(): Promise<void>;
  };
  /** A plugin has started between ticks. The runtime applies what it has written, so that the next one finds it so. */
  applyWrites(): void;
  readonly world: {
    readonly id: string;
    readonly template: string | undefined;
    readonly name: string;
    readonly spawn: Position;
    readonly bounds?: Bounds;
    readonly notation: Notation;
    readonly places: ReadonlyMap<string, Place>;
    /** False in a world that is only a terrain, all of which counts as loaded. */
    readonly hasChunks: boolean;
    readonly bundledModels: ReadonlyMap<string, number> | undefined;
    readonly placements: PlacementSource | undefined;
    readonly land?: RuledLand;
    readonly roads?: RoadMap;
    readonly builtRoads?: () => BuiltRoads;
    /** Awaited between slices of long work. */
    readonly pause?: Pause;
    /** How long it had run before tick 0. */
    readonly startAgeSeconds: number;
  };
  /** The time of day. `set` returns a function that takes it back, and `publish` saves it and tells the clients. */
  readonly day: {
    readonly hour: number;
    readonly setting: { stopped: boolean };
    set(hour: number, stopped: boolean): () => void;
    publish(): void;
  };
  readonly works: WorksPort;
  readonly game: GamePort;
  readonly records: GameRecords;
  /** The game's own plugins that run in this world. Without a list, all do. */
  readonly pluginNames: readonly string[] | undefined;
  /** As JSON. Throws, naming `key`, for a value that storage would refuse. */
  encodeValue(key: string, value: unknown): string;
  storageOf(name: string): PluginStorage;
  /** What the operator has set for a plugin, or false if it is turned off. */
  settingsOf(name: string): object | false | undefined;
  memberOf(playerId: number):
    | {
        /** Their account's id. */
        readonly key: string;
        readonly identity: { readonly mayUpload?: boolean; readonly avatar?: UploadedAvatar };
        readonly downlink: object | undefined;
        readonly arrival: { readonly isReady: boolean };
        can(permission: string): boolean;
      }
    | undefined;
  /** Does nothing while the player's link is down. */
  send(playerId: number, message: ServerMessage): void;
  /** To each spectator, and each player whose camera is away from their avatar, if they `notice` it from there. */
  sendToOnlookers(message: ServerMessage, notice: (eye: Position, playerId: number | undefined) => boolean): void;
  /** To players and spectators. */
  broadcast(message: ServerMessage): void;
  /** Until the player's next connection, they are sent what is near this place or entity, and not what is near their avatar. */
  focus(playerId: number, focus: Position | number | undefined): void;
  /** For every spectator, now and later. Unless they may fly, they see from the `focus` or the spawn point. */
  setSpectatorView(view: EventData['view'], focus: Position | number | undefined): void;
  /** Loads what is around a place, and finds where a body put there stands. */
  reach(place: Place): Promise<Position | undefined>;
  /** A PNG. */
  takePicture(options: PictureOptions): Promise<Uint8Array<ArrayBuffer>>;
  loadShape(model: string): Promise<Shape | undefined>;
  loadBounds(model: string): Promise<Box | undefined>;
  /** Of a model of the dats or a bundled one, with these commands of its motion table among its motions. */
  loadRig(model: string, commands: readonly string[]): Promise<Rig | undefined>;
  /** A test world's next tick waits for this work, and a failure of it is logged. */
  track(work: Promise<unknown>): void;
  /** As `track`, for the loading of something that can be stood on. `reach` waits for it too. */
  trackSolid(work: Promise<unknown>): void;
}
