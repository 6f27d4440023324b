import type { ModelImage } from '@portalspace/gltf';
import type { MapPlan, Place, Point } from '@portalspace/space';
import type { Layout } from '../layout.ts';

/** A node that stands for an entity. */
export interface Marker {
  /** No other has it. */
  name: string;
  archetype: string;
  /** The archetype is only the node's name, and there may well be no such one. */
  isGuess: boolean;
  position: Point & { heading: number };
  props: Record<string, unknown>;
  traits: Record<string, unknown>;
}

/** All that is kept of a level's file, as plain data. */
export interface CompiledLevel {
  layout: Layout;
  /** Those of the pieces, by name. */
  files: Map<string, Uint8Array>;
  /** Paints count them from 1. */
  images: (ModelImage | undefined)[];
  /** Nothing if it names none and has no floor. */
  spawn: Place | undefined;
  places: Map<string, Place>;
  markers: Marker[];
  plan: MapPlan;
  /** Each follows the file's name and a colon. */
  warnings: string[];
}
