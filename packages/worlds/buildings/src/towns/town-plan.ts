import { type BuildingPlan, PLAN_CELL_METERS } from '@portalspace/plans';
import { draftStorey } from './draft.ts';
import { type BuildingKind, type Frame, FRAMES } from './frames.ts';
import { type Climate, STYLES } from './styles.ts';

export type { BuildingKind, Climate };

export interface Plot {
  kind: BuildingKind;
  climate: Climate;
  /** Metres along the street, and back from it. The smallest building is 7.5 m each way. */
  width: number;
  depth: number;
  /** Any whole number. It chooses among the plans that fit. */
  variety: number;
}

/** What is built in place of a kind that does not fit. */
const SMALLER: Partial<Record<BuildingKind, BuildingKind>> = {
  hall: 'inn',
  inn: 'shop',
  block: 'shop',
  shop: 'house',
  house: 'cottage',
};
const ALL_FRAMES = Object.values(FRAMES).flat();

/** One for each frame in each climate. */
const plans = new Map<string, BuildingPlan>();

function draftPlan(kind: BuildingKind, frame: Frame, climate: Climate): BuildingPlan {
  const seed = ALL_FRAMES.indexOf(frame);
  const styles = STYLES[climate][kind === 'cottage' ? 'rural' : kind === 'block' || kind === 'hall' ? 'urban' : 'town'];
  const { ground, ...style } = styles[seed % styles.length];
  return {
    storeys: frame.uses.map((_, storey) => ({ rows: draftStorey(frame, storey, seed), ...(storey === 0 && ground) })),
    ...style,
    ridge: frame.isGabled ? 'north' : 'east',
    sign: 'st'.includes(frame.uses[0][0]),
    seed,
  };
}

/** A plan whose front door is at the top. The same plot always gives the same object, and a climate has 24 in all. */
export function townPlan(plot: Plot): BuildingPlan {
  const { kind, climate, width, depth, variety } = plot;
  const fitting = FRAMES[kind].filter(
    ({ columns, rows }) => columns * PLAN_CELL_METERS <= width && rows * PLAN_CELL_METERS <= depth,
  );
  const smaller = SMALLER[kind];
  if (fitting.length === 0 && smaller) return townPlan({ ...plot, kind: smaller });
  const frame = fitting.at(variety % fitting.length) ?? FRAMES.cottage[0];
  const key = `${climate} ${ALL_FRAMES.indexOf(frame)}`;
  if (!plans.has(key)) plans.set(key, draftPlan(kind, frame, climate));
  return plans.get(key)!;
}
