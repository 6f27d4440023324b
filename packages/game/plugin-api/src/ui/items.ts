import { check, handler } from '@portalspace/plugin-host';
import {
  type EventData,
  eventMessage,
  flattenElements,
  ROUTE_POINTS_MAX,
  type ServerMessage,
  type UiElement,
} from '@portalspace/protocol';
import type { Anchor, HudItem, Position } from '@portalspace/sdk';
import { simplifyLine } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { between, label, prose } from '../schemas.ts';
import { bestPosition, readPlace } from '../world/places.ts';
import { button, children, ElementReader, size, tinted } from './elements.ts';

const corner = z.enum(['top-left', 'top', 'top-right', 'center', 'bottom-left', 'bottom', 'bottom-right']);
const USUAL_CORNERS: Record<string, z.output<typeof corner>> = {
  text: 'top',
  bar: 'bottom',
  list: 'top-right',
  image: 'top-left',
  table: 'top-right',
  row: 'top',
  column: 'top-right',
};

const section = z.strictObject({
  heading: label.optional(),
  text: prose.optional(),
  items: children.optional(),
  columns: z.int().min(1).max(16).default(4),
  cells: z.array(button).max(256).default([]),
  buttons: z.array(button).max(32).default([]),
});

const panelSchema = z.strictObject({
  type: z.literal('panel'),
  title: label,
  sections: z.array(section).max(16),
  submit: label.default('OK'),
  onPress: handler.optional(),
  onSubmit: handler.optional(),
  onClose: handler.optional(),
});

/** A map cannot show a smaller bend. */
const ROUTE_TOLERANCE_METERS = 0.3;
const metres = between(-1e9, 1e9);
const route = z
  .array(z.object({ x: metres, y: metres }))
  .max(ROUTE_POINTS_MAX)
  .transform((points) => simplifyLine(points, ROUTE_TOLERANCE_METERS));

const itemSchema = z.discriminatedUnion('type', [
  z.looseObject({
    type: z.literal(['text', 'bar', 'list', 'image', 'table', 'row', 'column', 'field', 'button']),
    corner: corner.optional(),
  }),
  z.strictObject({
    type: z.literal('marker'),
    at: z.unknown(),
    label: label.default(''),
    route: route.optional(),
    ...tinted,
  }),
  z.strictObject({
    type: z.literal('label'),
    at: z.unknown(),
    text: label,
    size,
    range: between(0, 1000).default(50),
    ...tinted,
  }),
  panelSchema,
]);

export function readAnchor(engine: Engine, at: Anchor): Position & { entityId?: number } {
  if (typeof at !== 'object' || at === null || !('kind' in at)) return bestPosition(engine, readPlace(engine, at));
  return at.kind === 'player' || at.kind === 'spawned' ? { ...at.position, entityId: at.id } : at.position;
}

function readPanel(panel: z.output<typeof panelSchema>, reader: ElementReader): Omit<EventData['panel'], 'id'> {
  const sections = panel.sections.map(({ items, ...rest }, index) => ({
    ...rest,
    ...(items && { items: reader.readAll(items, `item.sections.${index}`) }),
  }));
  if (reader.fieldIds.size === 0) return { title: panel.title, sections };
  if (!panel.onSubmit) throw new TypeError('item.onSubmit: a panel with a field needs it, to be given the text');
  return { title: panel.title, sections, submit: panel.submit };
}

/** Checks an item, and puts it as the wire has it. `urlOf` tells where clients fetch one of the plugin's pictures. */
export function itemMessage(
  engine: Engine,
  id: string,
  given: HudItem,
  urlOf: (file: string) => string,
): ServerMessage<'event'> {
  const item = check(itemSchema, given, 'item');
  const reader = new ElementReader(urlOf, item.type === 'panel');
  if (item.type === 'panel') return eventMessage('panel', { id, ...readPanel(item, reader) });
  if (item.type === 'marker' || item.type === 'label') {
    const { type, ...rest } = item;
    return eventMessage(type, { id, ...rest, at: readAnchor(engine, item.at as Anchor) });
  }
  const { corner: place = USUAL_CORNERS[item.type], ...element } = item;
  const { type, ...data } = reader.read(element, 'item');
  return { type: 'event', name: type, data: { id, corner: place, ...data } };
}

const sectionsOf = (panel: ServerMessage<'event'>): EventData['panel']['sections'] =>
  (panel.data as EventData['panel']).sections;

export function canPress(panel: ServerMessage<'event'>, id: string): boolean {
  return sectionsOf(panel).some(({ items, cells, buttons }) =>
    [...flattenElements(items).filter((element) => element.type === 'button'), ...cells, ...buttons].some(
      (pressed) => pressed.id === id && !pressed.disabled,
    ),
  );
}

export const fieldsOf = (panel: ServerMessage<'event'>): Extract<UiElement, { type: 'field' }>[] =>
  sectionsOf(panel).flatMap(({ items }) => flattenElements(items).filter((element) => element.type === 'field'));
