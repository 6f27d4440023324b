import { check, handler } from '@portalspace/plugin-host';
import { type EventData, eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Anchor, HudItem, Position } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { bestPosition, readPlace } from '../world/places.ts';
import { color, label, prose, textOf } from '../schemas.ts';

const corner = z.enum(['top-left', 'top', 'top-right', 'center', 'bottom-left', 'bottom', 'bottom-right']);
const tinted = { color: color.optional() };

const button = z
  .strictObject({
    id: z.string().max(256).optional(),
    label,
    icon: textOf(16).optional(),
    badge: textOf(16).optional(),
    hint: prose.optional(),
    disabled: z.boolean().optional(),
    ...tinted,
  })
  .transform((given) => ({ ...given, id: given.id ?? given.label }));

const row = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.strictObject({ text: label, value: label.optional(), done: z.boolean().optional() }),
);

const section = z.strictObject({
  heading: label.optional(),
  text: prose.optional(),
  columns: z.int().min(1).max(16).default(4),
  cells: z.array(button).max(256).default([]),
  buttons: z.array(button).max(32).default([]),
});

const itemSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    text: prose,
    size: z.enum(['small', 'normal', 'large']).default('normal'),
    corner: corner.default('top'),
    ...tinted,
  }),
  z.strictObject({
    type: z.literal('bar'),
    label: label.default(''),
    value: z.number(),
    max: z.number().min(0).default(1),
    corner: corner.default('bottom'),
    ...tinted,
  }),
  z.strictObject({
    type: z.literal('list'),
    title: label.default(''),
    rows: z.array(row).max(64),
    corner: corner.default('top-right'),
  }),
  z.strictObject({ type: z.literal('marker'), at: z.unknown(), label: label.default(''), ...tinted }),
  z.strictObject({
    type: z.literal('panel'),
    title: label,
    sections: z.array(section).max(16),
    onPress: handler.optional(),
    onClose: handler.optional(),
  }),
]);

export function readAnchor(engine: Engine, at: Anchor): Position & { entityId?: number } {
  if (typeof at !== 'object' || at === null || !('kind' in at)) return bestPosition(engine, readPlace(engine, at));
  return at.kind === 'player' || at.kind === 'spawned' ? { ...at.position, entityId: at.id } : at.position;
}

/** Checks an item, and puts it as the wire has it. */
export function itemMessage(engine: Engine, id: string, given: HudItem): ServerMessage<'event'> {
  const item = check(itemSchema, given, 'item');
  switch (item.type) {
    case 'text':
      return eventMessage('text', { id, corner: item.corner, text: item.text, size: item.size, color: item.color });
    case 'bar': {
      const fraction = Math.min(1, Math.max(0, item.value / item.max || 0));
      return eventMessage('bar', { id, corner: item.corner, label: item.label, fraction, color: item.color });
    }
    case 'list':
      return eventMessage('list', { id, corner: item.corner, title: item.title, rows: item.rows });
    case 'marker': {
      const at = readAnchor(engine, item.at as Anchor);
      return eventMessage('marker', { id, at, label: item.label, color: item.color });
    }
    case 'panel':
      return eventMessage('panel', { id, title: item.title, sections: item.sections });
  }
}

export function canPress(panel: ServerMessage<'event'>, id: string): boolean {
  return (panel.data as EventData['panel']).sections.some(({ cells, buttons }) =>
    [...cells, ...buttons].some((pressed) => pressed.id === id && !pressed.disabled),
  );
}
