import { check, type Owner, Registry } from '@portalspace/plugin-host';
import type { LandFacts, LandRule, LandSite } from '@portalspace/sdk';
import { boundsAround, CHUNK_METERS, isWithin, metersBetween } from '@portalspace/space';
import { z } from 'zod';
import type { Models, Wearer } from '../assets/models.ts';
import type { Engine } from '../engine.ts';
import { prepareModel } from '../entities/style.ts';
import { between, metres, name as nameSchema } from '../schemas.ts';

const RULES_MAX = 64;
/** Each site is a few samples of the land, and this many take about a tenth of a second in all. */
const SITES_EACH_WAY_MAX = 50;
/** With all rules together, so that a chunk loads in good time. One rule with `every: 4` has 2,304. */
const SITES_PER_CHUNK_MAX = 5000;
const CLIMATES = ['ice', 'tundra', 'taiga', 'temperate', 'steppe', 'desert', 'savanna', 'jungle'] as const;

/** Sites that are far apart each need rivers and roads of their own worked out, at some 30 ms. */
const radiusMaxOf = ({ every }: LandRule): number => Math.min(SITES_EACH_WAY_MAX * every, Math.max(25_000, 5 * every));

const range = (least: number, most: number): z.ZodType<[number, number] | undefined> =>
  z
    .tuple([between(least, most), between(least, most)])
    .refine(([low, high]) => low <= high, 'expected the lower number first')
    .optional();

const ruleSchema = z
  .strictObject({
    model: z.string().min(1).max(256).optional(),
    every: between(4, 100_000),
    climates: z.array(z.enum(CLIMATES)).min(1).max(CLIMATES.length).optional(),
    heights: range(-1e5, 1e5),
    slopes: range(0, 90),
    water: range(-1e5, 1e5),
    woods: z.boolean().optional(),
    scale: range(0.01, 100),
    solid: z.strictObject({ radius: between(0.05, 50), height: between(0.1, 200) }).optional(),
    flatten: between(4, 100).optional(),
  })
  .refine(({ flatten = 0, every }) => 4 * flatten <= every, {
    path: ['flatten'],
    message: 'expected at most a quarter of `every`',
  });
const placeSchema = z.object({ x: metres, y: metres });

/** Plugins' rules for what grows and stands on a planet. */
export class LandRules {
  readonly #engine: Engine;
  readonly #models: Models;
  readonly #rules = new Registry<LandRule>((name) => `The land rule ${name}`);
  /** Those that the world has, or nothing if one of their models has been saved since. */
  #laid: LandRule[] | undefined = [];

  constructor(engine: Engine, models: Models) {
    this.#engine = engine;
    this.#models = models;
  }

  add(owner: Owner, givenName: unknown, given: unknown): () => void {
    const [name, rule] = [check(nameSchema, givenName, 'name'), check(ruleSchema, given, 'rule')];
    const plants = this.#engine.world.land?.plants;
    if (!rule.model?.startsWith('plant:')) {
      if (rule.model) prepareModel({ engine: this.#engine, models: this.#models }, rule.model);
    } else if (plants && !plants.includes(rule.model))
      throw new Error(`There is no ${rule.model}. The plants are ${plants.join(', ')}.`);
    const others = this.#rules.list(owner.plugin).filter((other) => other.name !== name);
    if (others.length >= RULES_MAX) throw new RangeError(`Plugins may have ${RULES_MAX} land rules in a world.`);
    const all = [rule, ...others.map(({ item }) => item)];
    if (all.reduce((sum, { every }) => sum + (CHUNK_METERS / every) ** 2, 0) > SITES_PER_CHUNK_MAX)
      throw new RangeError(
        `The land rules of a world may have ${SITES_PER_CHUNK_MAX} sites in a chunk, all together. Give ${name} a larger "every".`,
      );
    return this.#rules.add(owner, name, rule);
  }

  sites(owner: Owner, name: string, near: unknown, radius: unknown): Promise<LandSite[]> {
    const finding = this.#find(owner, name, near, radius);
    this.#engine.track(finding.catch(() => undefined));
    return finding;
  }

  at(place: unknown): LandFacts | undefined {
    const { x, y } = check(placeSchema, place, 'place');
    const { land } = this.#engine.world;
    return land && isWithin(land.bounds, x, y) ? (land.factsAt(x, y) as LandFacts) : undefined;
  }

  /** They keep their models' files open. */
  get wearers(): Wearer[] {
    const refresh = (): void => void (this.#laid = undefined);
    return this.#rules.list().flatMap(({ item: { model } }) => (model ? { model, refresh } : []));
  }

  /** Call once a tick, so that the rules of a plugin that starts or reloads take effect together. */
  update(): void {
    if (!this.#engine.world.land || (this.#rules.size === 0 && this.#laid?.length === 0)) return;
    const rules = this.#rules.list();
    if (rules.length === this.#laid?.length && rules.every(({ item }, at) => item === this.#laid![at])) return;
    this.#laid = rules.map(({ item }) => item);
    const named = rules.map(({ name, item }) => ({
      ...item,
      name,
      model: item.model && this.#models.currentName(item.model),
    }));
    this.#engine.trackSolid(this.#engine.works.rule(named));
  }

  async #find(owner: Owner, name: string, near: unknown, radius: unknown): Promise<LandSite[]> {
    const rule = this.#rules.get(name, owner.plugin)?.item;
    if (!rule) throw new Error(`There is no land rule ${JSON.stringify(name)}.`);
    const middle = check(placeSchema, near, 'near');
    const meters = check(between(0, radiusMaxOf(rule)), radius, 'radius');
    const sites = (await this.#engine.world.land?.sitesOf({ ...rule, name }, boundsAround(middle, meters))) ?? [];
    return (sites as LandSite[])
      .filter((site) => metersBetween(site, middle) <= meters)
      .toSorted((a, b) => metersBetween(a, middle) - metersBetween(b, middle));
  }
}
