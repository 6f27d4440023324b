import { dayAt } from '@portalspace/space';
import { daylightAt } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { calendarOf } from '../src/index.ts';
import { skyOf } from '../src/scene/index.ts';

const lightOf = (region, day, fraction) => daylightAt(skyOf(region), day, fraction);

const key = (begin, more) => ({
  begin,
  sunBright: 1,
  sunHeading: 90,
  sunPitch: 0,
  sunColor: 0xffff0000,
  ambientBright: 0.3,
  ambientColor: 0xffffffff,
  fogNear: 100,
  fogFar: 900,
  fogColor: 0xff000000,
  fogMode: 1,
  overrides: [],
  ...more,
});
const object = (more) => ({
  beginTime: 0,
  endTime: 0,
  beginAngle: 0,
  endAngle: 180,
  modelId: 1,
  properties: 0,
  ...more,
});
const regionWith = (keys, objects = []) => ({ sky: { dayGroups: [{ keys, objects }] } });
const near = (...values) => values.map((value) => expect.closeTo(value));

test('the clock starts at the zero time of the year', () => {
  const time = { zeroTimeOfYear: 3600, zeroYear: 10, dayLength: 7620, daysPerYear: 360 };
  expect(dayAt(calendarOf({ time }), 7620 + 210)).toEqual({ day: 3601, fraction: 0.5 });
  expect(dayAt(calendarOf({ time: { ...time, dayLength: 0 } }), 210).fraction).toBe(0.5);
});

test('the weather of a day is the one that the retail hash picks', () => {
  const dayGroups = Array.from({ length: 20 }, (_, i) => ({ keys: [key(0, { fogNear: i })], objects: [] }));
  const groupOn = (day) => lightOf({ sky: { dayGroups } }, day, 0).fog.nearMeters;
  expect([groupOn(10 * 360), groupOn(116 * 360 + 83)]).toEqual([16, 18]);
});

test('keys are interpolated, and the last leads to the first', () => {
  const region = regionWith([key(0), key(0.5, { sunBright: 0, sunPitch: 60, fogMode: 0 })]);
  for (const fraction of [0.25, 0.75]) {
    expect(lightOf(region, 0, fraction)).toMatchObject({
      sunDirection: near(Math.sqrt(0.75), 0, 0.5),
      sunlight: [0.5, 0, 0],
      terrainAmbient: near(0.3, 0.3, 0.3),
      modelAmbient: near(0.4, 0.4, 0.4),
      fog: undefined,
    });
  }
});

test('a sky object crosses during its span, which may wrap at midnight; weather layers are left out', () => {
  const region = regionWith([key(0)], [object({ beginTime: 0.8, endTime: 0.2 }), object({ properties: 4 })]);
  const anglesAt = (fraction) => lightOf(region, 0, fraction).objects.map(({ angle }) => angle);
  expect([0.9, 0.1, 0.5].map(anglesAt)).toEqual([near(45), near(135), []]);
});

test('an override applies only where both keys give it a value', () => {
  const override = (more) => ({ overrides: [{ objectIndex: 0, modelId: 0, rotate: 30, maxBright: 0, ...more }] });
  const keys = [
    key(0, override({ transparent: 0, luminosity: 20 })),
    key(0.5, override({ transparent: 50, luminosity: 60 })),
  ];
  expect(lightOf(regionWith(keys, [object()]), 0, 0.25).objects).toMatchObject([
    { modelId: 1, rotate: 30, opacity: 0.75, luminosity: 0.4, diffuse: undefined },
  ]);
});

test.each([{}, { sky: { dayGroups: [] } }, regionWith([])])(
  'a region without a sky still has day and night',
  (region) => {
    const [night, noon] = [0, 0.5].map((fraction) => lightOf(region, 0, fraction));
    expect(noon.terrainAmbient[1]).toBeGreaterThan(2 * night.terrainAmbient[1]);
  },
);
