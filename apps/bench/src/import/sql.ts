// SQL of our own in the shape and size of ACE's two repositories.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatId } from '@portalspace/common';
import { createRandom } from '@portalspace/space';

/** The counts of the real repositories. Those of encounters are rounded. */
const REAL = {
  landblocks: 4520,
  patchedLandblocks: 366,
  placements: 365_183,
  weenies: 40_000,
  patchedWeenies: 10_322,
  encounterLandblocks: 35_000,
};
const ENCOUNTERS_EACH = 5;
/** One weenie in so many is placed anywhere. */
const PLACED_EVERY = 3;
const STAMP = "'2024-05-26 19:09:10'";
const SPOT = 'obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z';
/** By a weenie's id, modulo their number: generator, portal, door, monster, NPC, chest, and four kinds of item. */
const TYPES = [1, 7, 19, 10, 12, 20, 2, 1, 1, 1];

function insert(table: string, columns: string, rows: unknown[][]): string {
  const values = rows.map((row) => `(${row.join(', ')}) /* What this row means */`).join('\n     , ');
  return `INSERT INTO \`${table}\` (\`${columns.replaceAll(' ', '`, `')}\`)\nVALUES ${values};\n\n`;
}

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, i) => make(i));

function speechOf(id: number, emotes: number): string {
  const unused = times(37, (i) => `column_${i}`).join(' ');
  const line = "'Well met, stranger. It''s a long road, and the night is no time to be on it.'";
  const actions = times(3, () => ['@parent_id', 10, line, ...times(37, () => 'NULL')]);
  const emote = insert('weenie_properties_emote', 'object_Id category probability quest', [[id, 7, 1, 'NULL']]);
  const action = insert('weenie_properties_emote_action', `emote_Id type message ${unused}`, actions);
  return `${emote}SET @parent_id = LAST_INSERT_ID();\n\n${action}`.repeat(emotes);
}

function weenieSql(id: number, models: number[], weenies: number): string {
  const kind = id % TYPES.length;
  const part = (table: string, columns: string, rows: unknown[][]): string =>
    insert(
      `weenie_properties_${table}`,
      `object_Id ${columns}`,
      rows.map((row) => [id, ...row]),
    );
  const other = (offset: number, its: number): number => ((id - kind + TYPES.length * offset) % weenies) + its;
  const isAlive = kind === 3 || kind === 4;
  const sections = [
    `DELETE FROM \`weenie\` WHERE \`class_Id\` = ${id};\n\n`,
    insert('weenie', 'class_Id class_Name type last_Modified', [[id, `'class${id}'`, TYPES[kind], STAMP]]),
    part('int', 'type value', [[9, 2], [82, 2], ...times(isAlive ? 24 : 10, (i) => [200 + i, id])]),
    part('bool', 'type value', [
      [18, kind === 0 ? 'True' : 'False'],
      [19, kind === 3 ? 'True' : 'False'],
    ]),
    part('float', 'type value', [[41, 60], [43, 8], ...times(isAlive ? 40 : 4, (i) => [100 + i, 0.25 * i])]),
    part('string', 'type value', [
      [1, `'Thing ${id}'`],
      [16, `'A thing like any other, of which this is number ${id}.'`],
    ]),
    part('d_i_d', 'type value', [
      [1, formatId(models[id % models.length])],
      [7, formatId(0x10000000 + (id % 2000))],
    ]),
  ];
  if (kind === 0)
    sections.push(
      part(
        'generator',
        'probability weenie_Class_Id where_Create',
        times(6, (i) => [(i + 1) / 6, other(i, 3), 2]),
      ),
    );
  if (kind === 1)
    sections.push(part('position', `position_Type ${SPOT}`, [[2, '0x7F7F0001', id % 192, 20, 30, 1, 0, 0, 0]]));
  if (isAlive)
    sections.push(
      part(
        'create_list',
        'destination_Type weenie_Class_Id palette shade',
        times(5, (i) => [2, other(i, 6), i, 0.5]),
      ),
    );
  if (isAlive) sections.push(speechOf(id, kind === 4 ? 16 : 3));
  return sections.join('');
}

function landblockSql(block: number, rows: number, weenies: number, random: () => number): string {
  const meters = (): string => (192 * random()).toFixed(4);
  const statements = times(rows, (i) => {
    const weenie = PLACED_EVERY * Math.floor((random() * weenies) / PLACED_EVERY);
    const spot = [
      formatId(block * 0x10000 + (i % 2) * (0x100 + i)),
      meters(),
      meters(),
      meters(),
      random().toFixed(6),
      0,
      0,
      -0.707107,
    ];
    const row = [formatId(0x70000000 + block * 0x1000 + i), weenie, ...spot, 'False', STAMP];
    return `${insert('landblock_instance', `guid weenie_Class_Id ${SPOT} is_Link_Child last_Modified`, [row])}/* @teleloc ${spot.join(' ')} */\n\n`;
  });
  return `DELETE FROM \`landblock_instance\` WHERE \`landblock\` = ${block};\n\n${statements.join('')}`;
}

const landblockNumbered = (index: number): number => ((index % 255) << 8) | Math.floor(index / 255);

/** `share` is of the real size. Returns the two folders, and what they hold. */
export function writeSql(
  folder: string,
  share: number,
  models: number[],
): { folders: string[]; files: number; bytes: number; placements: number } {
  const count = (name: keyof typeof REAL): number => Math.ceil(share * REAL[name]);
  const random = createRandom(1);
  const [base, patches] = ['base/Database/3-Core', 'patches/Database/Patches'].map((path) => join(folder, path));
  const made = { folders: [base, patches], files: 0, bytes: 0, placements: count('placements') };
  function write(path: string, text: string): void {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    made.files++;
    made.bytes += text.length;
  }
  const nameOf = (block: number): string => `${formatId(block).slice(-4)}.sql`;

  for (let id = 0; id < count('weenies'); id++)
    for (const root of id < count('patchedWeenies') ? [base, patches] : [base])
      write(
        join(root, '9 WeenieDefaults', `Kind ${id % 50}`, `${id} Thing.sql`),
        weenieSql(id, models, count('weenies')),
      );
  const rowsBefore = (index: number): number => Math.floor((index * made.placements) / count('landblocks'));
  for (let i = 0; i < count('landblocks'); i++) {
    const block = landblockNumbered(i);
    for (const root of i < count('patchedLandblocks') ? [base, patches] : [base])
      write(
        join(root, '6 LandBlockExtendedData', nameOf(block)),
        landblockSql(block, rowsBefore(i + 1) - rowsBefore(i), count('weenies'), random),
      );
  }
  for (let i = 0; i < count('encounterLandblocks'); i++) {
    const block = landblockNumbered(i);
    const rows = times(ENCOUNTERS_EACH, (cell) => [
      block,
      TYPES.length * Math.floor((random() * count('weenies')) / TYPES.length),
      cell,
      cell,
    ]);
    write(
      join(base, '1 RegionDescExtendedData', nameOf(block)),
      insert('encounter', 'landblock weenie_Class_Id cell_X cell_Y', rows),
    );
  }
  return made;
}
