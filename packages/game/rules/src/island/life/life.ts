import type { PluginContext, SpawnedEntity } from 'portalspace';
import type { Behaviours } from '../../behaviours/api.ts';
import type { Resident, Town } from '../town.ts';
import type { Larder } from './larder.ts';

/** What the parts of the town's life share. */
export interface Life {
  ctx: PluginContext;
  town: Town;
  behaviours: Behaviours;
  larder: Larder;
  /** Those who are in the world now. */
  folk: Map<Resident, SpawnedEntity>;
}

/** Whether an entity is one of the townsfolk, for whom alone the town's offers are. */
export const isResident = ({ folk }: Life, entity: SpawnedEntity): boolean =>
  folk.get(entity.key as Resident) === entity;

export const keyOf = ({ entity }: { entity: SpawnedEntity }): Resident => entity.key as Resident;

/** From the first hour until the second, which may be on the next day. */
export type Hours = readonly [from: number, to: number];
export const isWithin = (hour: number, [from, to]: Hours): boolean =>
  from < to ? hour >= from && hour < to : hour >= from || hour < to;
