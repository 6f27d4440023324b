import type { Player, SpawnedEntity } from './entities.ts';
import type { Point, Rotation } from './space.ts';

/** `#rgb` or `#rrggbb`. */
export type Color = string;

/** Small sprites that fly apart and fade. */
export interface Particles {
  /** Default white. */
  color?: Color;
  /** In a burst, how many. On an entity, how many a second. Default 20, at most 1,000. */
  count?: number;
  /** Metres a second, in a random direction. Default 2. */
  speed?: number;
  /** Metres a second upwards, added to each one's own. Default 0. */
  rise?: number;
  /** Metres a second, each second, downwards. Default 0. */
  gravity?: number;
  /** They start within this many metres of the centre. Default 0.2. */
  spread?: number;
  /** Metres across. Default 0.15. */
  size?: number;
  /** How long each lives. Default 1. */
  seconds?: number;
}

/** Give either `file` or `notes`. */
export interface Sound {
  /** An .ogg, .mp3, .wav, .m4a, .flac or .webm file, relative to the plugin's folder. */
  file?: string;
  /** Played in turn, such as `C5 E5 - G5:2`: a dash is a rest, and `:2` makes a note twice as long. */
  notes?: string;
  /** How long a note lasts. Default 0.15. */
  noteSeconds?: number;
  /** The notes' voice. Default `triangle`. */
  wave?: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
  /** From 0 to 1. Default 1. */
  volume?: number;
  /** A sound that has a place fades to nothing over this many metres. Default 40. */
  range?: number;
}

/** What players and spawned entities can both be given. Setting one to `undefined` takes it away. */
export interface Traits {
  /** `0x02000001` from the dats, `bundled:villager`, or a `.glb` or `.gltf` file as `plugin:NAME/file.glb`. */
  model?: string;
  /** Corrects a model whose front is not ahead: 180 if it faces backwards, 90 if to its right. Its collision turns too. */
  facing?: number;
  /** Hides or shows a file's nodes by name, with their children: `{ Cape: false }`. A hidden node does not collide. */
  nodes?: Readonly<Record<string, boolean>>;
  /** Which of a file's clips a motion plays, in place of the one that its name suggests: `{ attack: 'Spin' }`. */
  motions?: Readonly<
    Partial<
      Record<'idle' | 'walk' | 'run' | 'air' | 'on' | 'off' | 'dead' | 'attack' | 'shoot' | 'hurt' | 'wave', string>
    >
  >;
  /** Default 1. A player's body collides the same at any scale. */
  scale?: number;
  /** Multiplies the model's colours. */
  tint?: Color;
  /** The name plate: `false` for none, or another text, a colour, and a bar from 0 to 1. */
  plate?: false | { text?: string; color?: Color; bar?: number };
  /** A lasting motion in place of standing and walking: a file's clip, or `on`, `off` or `dead`. */
  animation?: string;
  /** A halo. The radius is in metres, default 1.5. */
  glow?: { color: Color; radius?: number };
  /** Emitted for as long as this is set. */
  particles?: Particles;
  /** Repeated for as long as this is set. */
  sound?: Sound;
  /** Makes it usable, with a text such as `Pull the lever`. */
  prompt?: string;
  /** Metres from which it can be used. Default 3. */
  reach?: number;
  /** Hidden from all but those whom `setVisible` names. Their clients are never told of it. */
  hidden?: boolean;
  /** For `ctx.entities.find` and `hasTag`. Clients never see them. */
  tags?: readonly string[];
}

/** What a spawned entity can be given. */
export interface EntityTraits extends Traits {
  /** Shown on its plate. */
  name?: string;
  /** Its orientation at heading 0. */
  rotation?: Rotation;
  /** Blocks players, walkers and rays: with its model's shape, or with a box. Not for one that is hidden or attached. */
  solid?: boolean | { width: number; depth: number; height: number };
  /**
   * Carried by another, and removed with it. `offset` is in the carrier's frame (x right, y ahead), or in that of
   * a `part` of its model, which is a node's name or a number: a bundled figure's left hand is 12, its right 15 and its head 16.
   */
  attachment?: { to: Player | SpawnedEntity; offset?: Point; part?: number | string };
}

/** What a player can be given. Their client's prediction follows all of it. */
export interface PlayerTraits extends Traits {
  /** Multiplies the pace. From 0 to 10. */
  speed?: number;
  /** Stays where they are, even in the air. */
  frozen?: boolean;
  /** Has no weight: rises while jumping, and sinks while backing away. */
  flying?: boolean;
}
