import { defineEvent, type Entity } from 'portalspace';

/** An admin is looking at an entity in the inspector. It comes a few times a second, for as long as they look. */
export interface Inspecting {
  readonly entity: Entity;
  /** Adds a section to what they see. */
  show(title: string, values: object): void;
}
export const Inspecting = defineEvent<Inspecting>('inspector.inspecting');
