import { Refusal } from '@portalspace/common';
import { expect, test } from 'vitest';
import { parsePageOptions } from '../src/page-options.ts';
import { linkToViewpoint } from '../src/viewpoint.ts';

test('a bare link, or one with parameters of a mail program, asks for nothing special', () => {
  expect(parsePageOptions('?utm_source=mail&name=')).toEqual({ flat: false, hud: true });
});

test('reads every parameter', () => {
  const query = 'name=Zo%C3%AB&invite=abc&eye=1,-2.5,3e1&target=4, 5, 6&cell=0xa9b40100';
  expect(parsePageOptions(`?${query}&shading=flat&hud=off&quality=Low&distance=12&time=18:00`)).toEqual({
    name: 'Zoë',
    invite: 'abc',
    viewpoint: { eye: { x: 1, y: -2.5, z: 30 }, target: { x: 4, y: 5, z: 6 }, cell: 0xa9b40100 },
    flat: true,
    hud: false,
    quality: 'low',
    distance: 12,
    timeOfDay: 0.75,
  });
});

test.each([
  ['eye=1,2,3', /no target/],
  ['cell=0x1', /no eye/],
  ['eye=1,2&target=1,2,3', /^eye .*"1,2"/],
  ['eye=1,,3&target=1,2,3', /^eye /],
  ['eye=1,2,3&target=1,2,Infinity', /^target /],
  ['eye=1e30,2,3&target=1,2,3', /^eye /],
  ['eye=1,2,3&target=1,2,3.0', /same point/],
  ['eye=1,2,3&target=1,2,4&cell=cellar', /^cell .*"cellar"/],
  ['shading=smooth', /^shading can be flat/],
  ['quality=ultra', /^quality .*high/],
  ['distance=0', /^distance .*1 to 20/],
  ['distance=2.5', /^distance /],
  ['time=24:00', /^time /],
])('refuses %s', (query, message) => {
  expect(() => parsePageOptions(query)).toThrow(Refusal);
  expect(() => parsePageOptions(query)).toThrow(message);
});

test('a link to a viewpoint keeps the sub-path and the invite, and drops the name', () => {
  const viewpoint = { eye: { x: 204, y: 41654.25, z: 1.6 }, target: { x: 232, y: 41654, z: -4 }, cell: 0x01d90100 };
  const link = new URL(linkToViewpoint('https://example.com/games/ours/?name=Ada', viewpoint, 'a&b'));
  expect(link.pathname).toBe('/games/ours/');
  expect(parsePageOptions(link.search)).toEqual({ viewpoint, invite: 'a&b', flat: false, hud: true });
});
