import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { plugin, startProbe, startWorld } from '../plugins/support.ts';

test('a table sets its numbers to the right and fills short rows, also inside a row', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada] = await join('Ada');
  const rows = [['Ada', 12, '1:02.5'], { cells: ['Bob', 3], color: '#f00' }];
  ctx.ui.show('everyone', 'scores', {
    type: 'row',
    items: [{ type: 'table', columns: ['Name', 'Flags', 'Time'], rows }],
  });
  ctx.ui.show('everyone', 'sign', { type: 'label', at: { x: 1, y: 2, z: 3 }, text: 'Red base' });
  await world.tick();
  expect(ada.hud['probe/scores']).toMatchObject({
    corner: 'top',
    items: [
      {
        columns: [{ label: 'Name', align: 'left' }, { align: 'right' }, { align: 'right' }],
        rows: [
          { cells: [{ text: 'Ada' }, { text: '12' }, { text: '1:02.5' }] },
          { cells: [{ text: 'Bob' }, { text: '3' }, { text: '' }], color: 0xff0000 },
        ],
      },
    ],
  });
  expect(ada.hud['probe/sign']).toMatchObject({ type: 'label', text: 'Red base', at: { x: 1, y: 2, z: 3 }, range: 50 });
});

test('a test player fills in fields and presses a button in a row', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, handle] = await join('Ada');
  const heard: unknown[] = [];
  const items = [
    { type: 'field', id: 'team', label: 'Team', lengthMax: 12 },
    {
      type: 'row',
      items: [
        { type: 'field', id: 'motto', label: 'Motto', value: 'Onwards' },
        { type: 'button', label: 'Roll' },
      ],
    },
  ] as const;
  ctx.ui.show(handle, 'form', {
    type: 'panel',
    title: 'Sign up',
    sections: [{ items }],
    onPress: (id) => heard.push(id),
    onSubmit: (values, player) => heard.push([player.name, values]),
  });
  await world.tick();
  expect(() => ada.submit('probe/form', { taem: 'x' })).toThrow('team, motto');
  expect(() => ada.submit('probe/form', { team: 'x'.repeat(13) })).toThrow('12 characters');
  ada.submit('probe/form', { team: ' Red\nFoxes ' });
  ada.press('probe/form', 'Roll');
  ada.submit('probe/form', {});
  await world.tick();
  expect(heard).toEqual([
    ['Ada', { team: 'Red Foxes', motto: 'Onwards' }],
    'Roll',
    ['Ada', { team: '', motto: 'Onwards' }],
  ]);
});

const nested = (depth: number) => ({ type: 'row', items: depth > 1 ? [nested(depth - 1)] : [] });
const field = { type: 'field', id: 'a', label: 'A' };
const full = { type: 'table', rows: Array.from({ length: 256 }, () => Array.from({ length: 10 }, () => 1)) };

test.for([
  ['a field in a corner', field, 'a field goes in the items of a panel'],
  ['a field that nothing reads', { type: 'panel', title: '', sections: [{ items: [field] }] }, 'item.onSubmit'],
  ['two fields of one id', { type: 'panel', title: '', sections: [{ items: [field, field] }] }, 'items.1.id: another'],
  ['too many cells in a row', { type: 'table', columns: ['A'], rows: [[1, 2]] }, 'item.rows.0: it has more cells'],
  ['a mistake deep down', { type: 'row', items: [{ type: 'text', text: '', color: 'red' }] }, 'item.items.0.color'],
  ['rows six deep', nested(6), 'may be 5 deep'],
  ['too many cells in all', { type: 'row', items: [full, full] }, '4096 elements and cells'],
] as const)('%s is refused', async ([, item, message]) => {
  const { ctx } = await startProbe();
  expect(() => ctx.ui.show('everyone', 'key', item as never)).toThrow(message);
});

test('a picture that is missing, damaged or outside the folder is named', async () => {
  const folder = mkdtempSync(joinPath(tmpdir(), 'portalspace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(joinPath(folder, 'flag.svg'), '<svg xmlns="http://www.w3.org/2000/svg"/>');
  writeFileSync(joinPath(folder, 'broken.png'), 'not a picture');
  let show!: (file: string) => void;
  const art = plugin('art', ({ ui }) => (show = (file) => ui.show('everyone', 'flag', { type: 'image', file })), {
    folder,
  });
  const world = await startWorld([art]);
  const ada = await world.join('Ada');
  expect(() => show('gone.png')).toThrow(/There is no picture file at .*gone\.png/);
  expect(() => show('broken.png')).toThrow(/broken\.png is damaged/);
  expect(() => show('../flag.svg')).toThrow("outside the plugin's folder");
  show('flag.svg');
  await world.tick();
  expect(ada.hud['art/flag']).toMatchObject({
    type: 'image',
    height: 64,
    url: expect.stringMatching(/^assets\/pictures\//),
  });
});
