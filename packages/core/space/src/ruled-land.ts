// Land that is made from a seed, and to which plugins add by rules. The SDK describes the rules, the sites and the facts.
import type { Bounds, Point } from './coordinates.ts';
import type { Work } from './works.ts';

/** A server adds it to the edits of every chunk. Clients have the same rules in the source's description. */
export interface RulesWork<Rule extends object = object> extends Work {
  kind: 'rules';
  rules: readonly Rule[];
}

export interface RuledLand<Rule extends object = object, Site extends Point = Point, Facts extends object = object> {
  bounds: Bounds;
  /** The names of its own models that a rule may give. */
  plants: readonly string[];
  factsAt(x: number, y: number): Facts;
  sitesOf(rule: Rule, bounds: Bounds): Promise<Site[]>;
}
