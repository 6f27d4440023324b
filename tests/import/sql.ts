// Writes SQL of our own, laid out as ACE's repositories are.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { formatId } from '@portalspace/common';
import {
  BLUE,
  DARK_SKIN,
  DOOR,
  DOOR_MOTIONS,
  DOOR_SOUNDS,
  HUMAN_PALETTE,
  MAN,
  PORTAL,
  RED_OR_GREEN,
  SHIRT,
  TROUSERS,
} from './dats.ts';

export const LANDBLOCKS = 'Database/3-Core/6 LandBlockExtendedData/SQL';
export const WEENIES = 'Database/3-Core/9 WeenieDefaults/SQL/Misc';
const SPOT = ['obj_Cell_Id', 'origin_X', 'origin_Y', 'origin_Z', 'angles_W', 'angles_X', 'angles_Y', 'angles_Z'];

const literal = (value) =>
  typeof value === 'string' && value[0] !== '@' ? `'${value.replaceAll("'", "''")}'` : String(value);
/** A cell and metres, then a rotation or none. */
const spot = (values) => (values.length === 4 ? [...values, 1, 0, 0, 0] : values);

export function insert(table, columns, rows) {
  const values = rows.map((row) => `(${row.map(literal).join(', ')}) /* a note (it's one) */`).join('\n     , ');
  return rows.length > 0 ? `INSERT INTO \`${table}\` (\`${columns.join('`, `')}\`)\nVALUES ${values};\n\n` : '';
}

/**
 * `generates` are `[probability, weenie, count, where, x, y, most]`, `wears` are `[weenie, template, shade, where]`, and
 * `emotes` are `[category, quest or [quest, probability], ...actions]`, with actions as `[type, message, stat, min, max]`.
 */
export function weenie(
  id,
  type,
  name,
  { className = `class${id}`, to, generates = [], wears = [], emotes = [], pages = [], ...tables }: any = {},
) {
  const part = (table, columns, rows) =>
    insert(
      `weenie_properties_${table}`,
      ['object_Id', ...columns],
      rows.map((row) => [id, ...row]),
    );
  const properties = { ...tables, string: { 1: name, ...tables.string } };
  return [
    `DELETE FROM \`weenie\` WHERE \`class_Id\` = ${id};\n\n`,
    insert('weenie', ['class_Id', 'class_Name', 'type'], [[id, className, type]]),
    ...Object.entries(properties).map(([table, values]) =>
      part(
        table,
        ['type', 'value'],
        Object.entries(values).map(([key, value]) => [Number(key), value]),
      ),
    ),
    part('position', ['position_Type', ...SPOT], to ? [[2, ...spot(to)]] : []),
    part(
      'generator',
      ['probability', 'weenie_Class_Id', 'init_Create', 'where_Create', 'origin_X', 'origin_Y', 'max_Create', 'delay'],
      generates.map(([chance, made, count, where, x = 0, y = 0, most = count]) => [
        chance,
        made,
        count,
        where,
        x,
        y,
        most,
        90,
      ]),
    ),
    part(
      'create_list',
      ['weenie_Class_Id', 'palette', 'shade', 'destination_Type'],
      wears.map((worn) => [...worn, 2].slice(0, 4)),
    ),
    part('book_page_data', ['page_Id', 'page_Text'], pages),
    ...emotes.flatMap(([category, quest, ...actions]) => [
      part('emote', ['category', 'quest', 'probability'], [[category, ...[quest, 1].flat().slice(0, 2)]]),
      'SET @parent_id = LAST_INSERT_ID();\n\n',
      insert(
        'weenie_properties_emote_action',
        ['emote_Id', 'type', 'message', 'stat', 'min', 'max'],
        actions.map((action) => ['@parent_id', ...action, null, null, null].slice(0, 6)),
      ),
    ]),
  ].join('');
}

export const guidOf = (block, index) => 0x70000000 + block * 0x1000 + index;
export const keyOf = (block, index) => `ace:${formatId(guidOf(block, index))}`;

/** `rows` are `[weenie, cell's low word, x, y, z, ...rotation]`, and `links` are pairs of indices into them. */
export function landblock(block, rows, links = []) {
  return [
    `DELETE FROM \`landblock_instance\` WHERE \`landblock\` = 0x${block.toString(16)};\n\n`,
    ...rows.map(([id, cell, ...rest], i) =>
      insert(
        'landblock_instance',
        ['guid', 'weenie_Class_Id', ...SPOT],
        [[guidOf(block, i), id, ...spot([block * 0x10000 + cell, ...rest])]],
      ),
    ),
    insert(
      'landblock_instance_link',
      ['parent_GUID', 'child_GUID'],
      links.map((pair) => pair.map((i) => guidOf(block, i))),
    ),
  ].join('');
}

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return folder;
}

/** On the fixture's green, where the ground is 55.5 m up: a door, and north of it a portal into the dungeon. */
export const GREEN = { x: 32543, y: 34655 };
export const VILLAGE = {
  [`${WEENIES}/00001 Door.sql`]: weenie(1, 19, 'Door', {
    d_i_d: { 1: DOOR, 2: DOOR_MOTIONS, 3: DOOR_SOUNDS },
    float: { 11: 300 },
  }),
  [`${WEENIES}/00002 Portal to the Crypt.sql`]: weenie(2, 7, 'Portal to the Crypt', {
    d_i_d: { 1: PORTAL },
    to: [0x01d90100, 10, -10, 0.005],
  }),
  [`${WEENIES}/00003 Odo.sql`]: weenie(3, 10, "Odo the Dyer's Son", {
    d_i_d: { 1: MAN, 6: HUMAN_PALETTE, 17: DARK_SKIN },
    bool: { 19: false },
    wears: [
      [5, 0, 0],
      [4, RED_OR_GREEN, 0.9],
    ],
    emotes: [
      [7, null, [21, 'MetOdo']],
      [12, 'MetOdo', [10, 'You again.']],
      [13, 'MetOdo', [10, 'Welcome, %s.'], [10, 'Mind the vats.']],
    ],
  }),
  [`${WEENIES}/00004 Shirt.sql`]: weenie(4, 2, 'Shirt', { d_i_d: { 7: SHIRT }, int: { 9: 0x2, 4: 8 } }),
  [`${WEENIES}/00005 Trousers.sql`]: weenie(5, 2, 'Trousers', {
    d_i_d: { 7: TROUSERS },
    int: { 3: BLUE, 9: 0x40, 4: 22 },
  }),
  [`${WEENIES}/00006 Bones.sql`]: weenie(6, 1, 'Bones', {
    d_i_d: { 1: 0x01000018 },
    float: { 39: 0.5 },
    string: { 16: 'Picked clean.' },
  }),
  [`${LANDBLOCKS}/A9B4.sql`]: landblock(0xa9b4, [
    [1, 0, 95, 97, 55.5],
    [2, 0, 95, 101, 55.5],
    [3, 0, 98, 97, 55.5, 0, 0, 0, 1],
  ]),
  [`${LANDBLOCKS}/01D9.sql`]: landblock(0x01d9, [[6, 0x100, 12, -8, 0]]),
};
