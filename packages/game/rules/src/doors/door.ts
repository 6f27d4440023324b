import type { EntityTraits, PluginContext, Sound, SpawnedEntity } from 'portalspace';

/** A box is known to every page at once, where a model's shape has first to load. */
const LEAVES: Record<string, EntityTraits['solid']> = {
  'bundled:door': { width: 1.75, depth: 0.2, height: 2.5 },
  'bundled:gate': { width: 2.5, depth: 0.2, height: 3 },
};
/** Whoever is this near to the middle of the sill stands in the doorway. */
const DOORWAY_METERS = 1;
const RETRY_SECONDS = 0.2;
const CREAK: Sound = { notes: 'A2 B2 C#3 E3:2', noteSeconds: 0.05, wave: 'sawtooth', volume: 0.1, range: 18 };
const THUD: Sound = { notes: '-:5 D2 A1:2', noteSeconds: 0.06, volume: 0.6, range: 18 };

export interface Door {
  readonly isOpen: boolean;
  open(): void;
  /** Returns whether it could shut at once. */
  close(): boolean;
}

export interface DoorOptions {
  startsOpen: boolean;
  /** How long until it goes back to how it started. 0 is never. */
  resetSeconds: number;
  onSwung(isOpen: boolean): void;
}

/** Its motion and its collision change in one write, from which prediction and the navmesh follow. */
export function createDoor(scope: PluginContext, entity: SpawnedEntity, options: DoorOptions): Door {
  const leaf = entity.traits.solid ?? LEAVES[entity.model] ?? true;
  const { prompt } = entity.traits;
  const label = entity.name || (entity.model === 'bundled:gate' ? 'the gate' : 'the door');
  const hasOwnSounds = entity.model.includes(' sounds=');
  let isOpen = options.startsOpen;
  let cancelNext: (() => void) | undefined;

  function show(): void {
    const usual = `${isOpen ? 'Close' : 'Open'} ${label}`;
    entity.set({ animation: isOpen ? 'on' : 'off', solid: isOpen ? undefined : leaf, prompt: prompt ?? usual });
  }

  function swing(): void {
    const wasOpen = isOpen;
    scope.onUndo(() => (isOpen = wasOpen));
    isOpen = !wasOpen;
    show();
    if (!hasOwnSounds) scope.ui.play('everyone', { type: 'sound', at: entity, ...(isOpen ? CREAK : THUD) });
    options.onSwung(isOpen);
  }

  const isBlocked = (): boolean =>
    scope.entities
      .find({ near: entity.position, within: DOORWAY_METERS * Math.max(1, entity.traits.scale ?? 1) })
      .some((other) => other.kind === 'player' || other.hasTag('npc') || other.hasTag('creature'));

  function move(toOpen: boolean): boolean {
    const { startsOpen, resetSeconds } = options;
    cancelNext?.();
    if (!entity.exists) return true;
    if (isOpen && !toOpen && isBlocked()) {
      cancelNext = scope.time.after(RETRY_SECONDS, () => move(false));
      return false;
    }
    if (toOpen !== startsOpen && resetSeconds > 0) cancelNext = scope.time.after(resetSeconds, () => move(startsOpen));
    if (toOpen !== isOpen) swing();
    return true;
  }

  show();
  return {
    get isOpen() {
      return isOpen;
    },
    open: () => void move(true),
    close: () => move(false),
  };
}
