import type { LandRule } from '@portalspace/sdk';
import type { Shape } from './land/shape.ts';

/** The covers of the ground that a procedural material can dress. */
export const DRESSED_COVERS = ['grass', 'rock', 'sand', 'snow', 'earth'] as const;

/** A plugin's rule as a source has it. Its `name` is the plugin's and its own, and decides where its sites fall. */
export interface NamedRule extends LandRule {
  name: string;
}

/** All that a server or a page needs to make the same planet. */
export interface PlanetDescription extends Partial<Shape> {
  type: 'planet';
  /** Of the generator. */
  version: number;
  /** How thickly trees and rocks stand. 1 by default. */
  scenery?: number;
  /** The names of procedural materials. */
  materials?: Partial<Record<(typeof DRESSED_COVERS)[number], string>>;
  /** No tree or rock stands around this x and y. */
  clearing?: [x: number, y: number];
  rules?: NamedRule[];
}
