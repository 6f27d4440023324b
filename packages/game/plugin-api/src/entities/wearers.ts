import type { Wearer } from '../assets/models.ts';
import { LiveHandle } from './live.ts';

export const wearerOf = (entity: LiveHandle): Wearer => ({
  model: entity.model,
  clips: LiveHandle.stateOf(entity).style.checked.clips,
  refresh: () => entity.refresh(),
});
