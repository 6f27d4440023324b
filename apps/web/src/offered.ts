// What is left of the controls once plugins have turned off flying or the map.
import type { Ui, View } from '@portalspace/client';
import { type Binding, bindKeys, type Control } from './input/bindings.ts';

const FOR_FLYING = new Set<Control>(['fly', 'orbit']);
const LABELS_ON_FOOT: Partial<Record<Control, string>> = {
  up: 'Jump',
  down: 'Dive',
  faster: 'Zoom in',
  slower: 'Zoom out',
};

export function canZoom({ camera, fly }: View): boolean {
  if (fly || !camera) return true;
  return camera.type === 'follow' && (!camera.distance || camera.distance.min < camera.distance.max);
}

export function canLook({ camera, fly }: View): boolean {
  if (fly || !camera) return true;
  return camera.type !== 'fixed' && [camera.pitch, camera.heading].some((limit) => !limit || limit.min < limit.max);
}

export function isOffered(view: View, control: Control): boolean {
  if (control === 'faster' || control === 'slower') return canZoom(view);
  if (control === 'turnLeft' || control === 'turnRight') return canLook(view);
  return control === 'map' ? view.map : view.fly || !FOR_FLYING.has(control);
}

/** The keys of the controls that are on offer. */
export function bindingsFor(chosen: Record<string, string>, { actions, view, mayDress = true }: Ui): Binding[] {
  return bindKeys(chosen, actions)
    .filter(({ control }) => isOffered(view, control) && (mayDress || control !== 'character'))
    .map((binding) => (view.fly ? binding : { ...binding, label: LABELS_ON_FOOT[binding.control] ?? binding.label }));
}
