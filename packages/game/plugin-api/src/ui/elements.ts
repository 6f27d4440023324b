// Checks the parts that the HUD is made of, and puts them as the wire has them.
import { check } from '@portalspace/plugin-host';
import { FIELD_ID_LENGTH_MAX, FIELD_LENGTH_MAX, fits, type UiElement } from '@portalspace/protocol';
import { z } from 'zod';
import { color, label, prose, textOf } from '../schemas.ts';

/** In one item, counting each row of a list and each cell of a table. */
const PARTS_MAX = 4096;
const DEPTH_MAX = 5;
const FIELDS_MAX = 16;
/** Such as `12`, `-3.5`, `1:02.3`, `45%` and `120 ms`, or a dash for none. */
const NUMERIC = /^(?:[-+−#$€£]?\d[\d.,:/ ]*\S{0,3}|[-–—]?)$/u;

export const tinted = { color: color.optional() };
export const size = z.enum(['small', 'normal', 'large']).default('normal');
export const children = z.array(z.unknown()).max(512);

const buttonFields = {
  id: z.string().max(256).optional(),
  label,
  icon: textOf(16).optional(),
  badge: textOf(16).optional(),
  hint: prose.optional(),
  disabled: z.boolean().optional(),
  ...tinted,
};
export const button = z.strictObject(buttonFields).transform((given) => ({ ...given, id: given.id ?? given.label }));

const listRow = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.strictObject({ text: label, value: label.optional(), done: z.boolean().optional() }),
);

const cellText = z.preprocess((given) => (typeof given === 'number' ? String(given) : given), label);
const cell = z.preprocess(
  (given) => (typeof given === 'object' && given !== null ? given : { text: given }),
  z.strictObject({ text: cellText, ...tinted }),
);
const tableRow = z.preprocess(
  (given) => (Array.isArray(given) ? { cells: given } : given),
  z.strictObject({ cells: z.array(cell).max(16), highlight: z.boolean().optional(), ...tinted }),
);
const tableColumn = z.preprocess(
  (given) => (typeof given === 'string' ? { label: given } : given),
  z.strictObject({ label, align: z.enum(['left', 'center', 'right']).optional() }),
);
const table = z.strictObject({
  type: z.literal('table'),
  title: label.default(''),
  columns: z.array(tableColumn).max(16).optional(),
  rows: z.array(tableRow).max(256),
  empty: label.default(''),
});

const elementSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: prose, size, ...tinted }),
  z.strictObject({
    type: z.literal('bar'),
    label: label.default(''),
    value: z.number(),
    max: z.number().min(0).default(1),
    ...tinted,
  }),
  z.strictObject({ type: z.literal('list'), title: label.default(''), rows: z.array(listRow).max(64) }),
  z.strictObject({
    type: z.literal('image'),
    file: z.string(),
    label: label.default(''),
    height: z.number().min(1).max(2048).default(64),
  }),
  table,
  z.strictObject({ type: z.literal(['row', 'column']), title: label.default(''), items: children }),
  z.strictObject({
    type: z.literal('field'),
    id: z.string().min(1).max(FIELD_ID_LENGTH_MAX),
    label,
    value: prose.default(''),
    placeholder: label.default(''),
    lengthMax: z.int().min(1).max(FIELD_LENGTH_MAX).default(100),
  }),
  z.strictObject({ type: z.literal('button'), ...buttonFields }),
]);

function completeTable({ columns, rows, ...rest }: z.output<typeof table>, path: string): UiElement {
  const count = columns?.length ?? Math.max(0, ...rows.map(({ cells }) => cells.length));
  const wide = rows.findIndex(({ cells }) => cells.length > count);
  if (wide >= 0) throw new TypeError(`${path}.rows.${wide}: it has more cells than the table's ${count} columns`);
  for (const { cells } of rows) while (cells.length < count) cells.push({ text: '' });
  const isNumeric = (index: number): boolean =>
    rows.length > 0 && rows.every(({ cells }) => NUMERIC.test(cells[index].text));
  return {
    ...rest,
    columns: Array.from({ length: count }, (_, index) => ({
      label: columns?.[index].label ?? '',
      align: columns?.[index].align ?? (isNumeric(index) ? 'right' : 'left'),
    })),
    rows,
  };
}

/** Reads the elements of one item, and holds them together to its limits. */
export class ElementReader {
  readonly fieldIds = new Set<string>();
  readonly #urlOf: (file: string) => string;
  readonly #isPanel: boolean;
  #parts = 0;

  constructor(urlOf: (file: string) => string, isPanel: boolean) {
    this.#urlOf = urlOf;
    this.#isPanel = isPanel;
  }

  /** `path` names it in an error. */
  read(given: unknown, path: string, depth = 0): UiElement {
    const element = this.#convert(check(elementSchema, given, path), path, depth);
    this.#parts +=
      1 + ('rows' in element ? element.rows.length * ('columns' in element ? element.columns.length : 1) : 0);
    if (this.#parts > PARTS_MAX)
      throw new RangeError(`${path}: an item may have ${PARTS_MAX} elements and cells. Show a page of it at a time.`);
    return element;
  }

  readAll(given: unknown[], path: string, depth = 0): UiElement[] {
    return given.map((element, index) => this.read(element, `${path}.items.${index}`, depth));
  }

  #convert(element: z.output<typeof elementSchema>, path: string, depth: number): UiElement {
    if (!this.#isPanel && (element.type === 'field' || element.type === 'button'))
      throw new TypeError(`${path}: a ${element.type} goes in the items of a panel, where a gamepad can reach it`);
    switch (element.type) {
      case 'bar': {
        const { value, max, ...rest } = element;
        return { ...rest, fraction: Math.min(1, Math.max(0, value / max || 0)) };
      }
      case 'image':
        return {
          type: 'image',
          url: this.#urlOf(element.file),
          label: element.label,
          height: Math.round(element.height),
        };
      case 'table':
        return completeTable(element, path);
      case 'row':
      case 'column':
        if (depth >= DEPTH_MAX) throw new RangeError(`${path}: rows and columns may be ${DEPTH_MAX} deep`);
        return { ...element, items: this.readAll(element.items, path, depth + 1) };
      case 'field':
        if (this.fieldIds.has(element.id)) throw new TypeError(`${path}.id: another field of the panel has that id`);
        if (this.fieldIds.add(element.id).size > FIELDS_MAX)
          throw new RangeError(`${path}: a panel may have ${FIELDS_MAX} fields`);
        if (!fits(element.value, element.lengthMax)) throw new RangeError(`${path}.value: it is longer than lengthMax`);
        return element;
      case 'button':
        return { ...element, id: element.id ?? element.label };
      default:
        return element;
    }
  }
}
