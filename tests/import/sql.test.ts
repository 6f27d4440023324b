import { Refusal } from '@portalspace/common';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useImporter } from './support.ts';

const { importFiles } = useImporter();

const CLEAN = `DELETE FROM \`weenie\` WHERE \`class_Id\` = 9;

INSERT INTO \`weenie\` (\`class_Id\`, \`class_Name\`, \`type\`, \`last_Modified\`)
VALUES (9, 'sign', 1, '2005-02-09 10:00:00') /* Generic (it's a sign); */;

INSERT INTO \`weenie_properties_string\` (\`object_Id\`, \`type\`, \`value\`)
VALUES (9,  1, 'Zoë''s Café ') /* Name */
     , (9, 16 /* LongDesc */, 'Open; -- late, /* really */ (ask).\\n“Knock”');

INSERT INTO \`weenie_properties_bool\` (\`object_Id\`, \`type\`, \`value\`)
VALUES (9, 18, False), (9, 13, True );

INSERT INTO \`weenie_properties_d_i_d\` (\`object_Id\`, \`type\`, \`value\`)
VALUES (9, 1, 0x02000019);

INSERT INTO \`landblock_instance\` (\`guid\`, \`weenie_Class_Id\`, \`obj_Cell_Id\`, \`origin_X\`, \`origin_Y\`, \`origin_Z\`, \`angles_W\`, \`angles_X\`, \`angles_Y\`, \`angles_Z\`)
VALUES (0x7A9B4000, 9, 0xA9B40000, 84.5, 30, 0.00005, 0.707107, 0, 0, -0.707107);
/* @teleloc 0xA9B40000 [84.500000 30.000000 0.000050] */
`;
const SIGN = {
  key: 'ace:0x7A9B4000',
  archetype: 'prop',
  position: { x: 32532.5, y: 34590, z: 0.0001, cell: 0xa9b4001a, heading: 90 },
  props: { solid: false, text: 'Open; -- late, /* really */ (ask).\n“Knock”' },
  traits: { model: '0x02000019', name: "Zoë's Café", prompt: "Look at Zoë's Café" },
};

/** As mysqldump writes: the columns are declared once, and a bit is a raw byte. */
const asDump = (text) =>
  `/*!40101 SET NAMES utf8 */;\nUSE ace_world;\n${text
    .replace(/INSERT INTO (`\w+`) \((.*)\)\n/g, (_, table, columns) => {
      const declared = columns.replaceAll(',', " decimal(9,2) COMMENT 'a, b',");
      return `CREATE TABLE ${table} (${declared} int, PRIMARY KEY (\`a\`, \`b\`));\nLOCK TABLES ${table} WRITE;\nINSERT INTO ${table} `;
    })
    .replace('False', String.raw`_binary '\0'`)
    .replace('True', "_binary '\x01'")}`;

test.each(
  Object.entries({
    'as it is': (text) => text,
    'with CRLF and a byte-order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'with CR alone, and line comments': (text) => `-- it's mine\r# all (mine\r${text.replaceAll('\n', '\r')}`,
    'as UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'as big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'in lower case with no back quotes': (text) =>
      text.replace(/`\w+`|[A-Z]{4,}|True/g, (word) => word.replaceAll('`', '').toLowerCase()),
    'with backslashes and double quotes': (text) => text.replace("''s", String.raw`\'s`).replace("'sign'", '"sign"'),
    'with other spellings of numbers': (text) =>
      text.replace('0.00005', '5E-05').replace('84.5,', "'84.5',").replace(' 0xA9B40000,', ' -1447821312,'),
    'with a schema, REPLACE and a call': (text) =>
      text.replaceAll('INSERT INTO ', 'REPLACE INTO `ace_world`.').replace(/'2005.*?'/, 'NOW()'),
    'with no last semicolon': (text) => text.replace('-0.707107);', '-0.707107)'),
    'as a dump': asDump,
  }),
)('SQL is read %s', async (_, save) => {
  const { file } = await importFiles({ 'Sign.SQL': save(CLEAN), '._Sign.sql': 'not SQL', 'empty.sql': '' });
  expect(await file.load(0xa9b4)).toEqual([SIGN]);
});

test.each([
  ['84.5, 30', '84,5, 30', 17, 'this row has 11 values for 10 columns'],
  ['84.5, 30', '84.5 30', 17, 'expected a comma or a closing bracket, but found "30"'],
  ['84.5,', "'east',", 17, `origin_x must be a number, not "'east'"`],
  ['84.5,', 'NULL,', 17, 'this row has no origin_x'],
  ['84.5,', '1e30,', 17, 'far beyond any landblock'],
  ['0x7A9B4000', '0x7A9B40000', 17, 'guid must be a whole number of 32 bits'],
  ['= 9;', '= 9', 3, 'expected a semicolon, but found "INSERT"'],
  ['True );', 'True )', 13, 'expected a comma or a semicolon'],
  ['0.000050] */', '', 18, 'a comment opens here and is never closed'],
  ["“Knock”'", '', 8, 'a quote opens here and is never closed'],
  [/, 0, 0, -0.7[^]*/, '', 17, 'but the file ends'],
  ['DELETE', '<<<<<<< HEAD\nDELETE', 1, 'expected a statement such as INSERT, but found "<"'],
  [/\(`guid.*/, '', 17, 'must list the columns of landblock_instance'],
  [/(VALUES )(\(0x7.*\));/, '$1$2,\n$2;', 18, 'the guid 0x7A9B4000 is used twice'],
])('%s changed to %s is refused with its line', async (from, to, line, problem) => {
  const error = await importFiles({ 'bad.sql': CLEAN.replace(from, to) }).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(`bad.sql:${line}: `);
  expect(error.message).toContain(problem);
});

test.each([
  ['Windows-1252', Buffer.from(CLEAN.replace('“', '\x93').replace('”', '\x94'), 'latin1'), 7],
  ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le'), 1],
])('SQL saved as %s is refused, and not guessed at', async (_, bytes, line) => {
  await expect(importFiles({ 'bad.sql': bytes })).rejects.toThrow(`bad.sql:${line}: this is not saved as UTF-8`);
});

test('a statement that needs a database is skipped, and its file is named', async () => {
  const extra = 'UPDATE weenie SET type = 7 WHERE class_Id = 9; DELETE FROM weenie WHERE class_Id = 9 AND type = 3;';
  const { file, filesWithSkips } = await importFiles({
    'a.sql': CLEAN,
    'b.sql': extra,
    'c.sql': 'UPDATE spell SET x = 1;',
  });
  expect(filesWithSkips).toEqual([expect.stringMatching(/b\.sql$/)]);
  expect(await file.load(0xa9b4)).toEqual([SIGN]);
});

test('damaged SQL is read or refused, and never crashes (seed 1)', async () => {
  const damage = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(12),
    fc.string({ unit: fc.constantFrom(...Array.from("(),;'`-.9e\\\0 ")), maxLength: 3 }),
  );
  const property = fc.asyncProperty(damage, async ([at, cut, added]) => {
    const text = CLEAN.slice(0, at) + added + CLEAN.slice(at + cut);
    const outcome = await importFiles({ 'a.sql': text }).catch((error) => error);
    expect(outcome instanceof Refusal ? 0 : outcome.counts.placements).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
