// What an import and the dats' own records add to the picture and the sound: clothes, particles, a door's creak.
import { openSession } from '@portalspace/client';
import { parseRecord, REGION_ID, writeRecord } from '@portalspace/dat';
import { NO_ROTATION } from '@portalspace/space';
import { expect, onTestFinished, test } from 'vitest';
import { BRAZIER, Color, WaveSeconds, writeDats } from '../import/dats.ts';
import { GREEN, VILLAGE, writeFiles } from '../import/sql.ts';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { runCliForJson } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { largestDifference } from '../support/pixels.ts';
import { startServer } from '../support/server.ts';
import { eventually, EXACT } from './playing.ts';
import { placeOf } from './viewing.ts';

const openPage = useBrowser();
const VIEW = { eye: [32546.5, 34653.5, 56.9], target: [32545.5, 34659, 56.5] };
const rgbOf = (color) => [color >> 16, (color >> 8) & 0xff, color & 0xff];

/** The land's sound never stops, and a brazier stands among the landblock's own objects. */
function furnish({ portal, cell }) {
  const region = parseRecord('Region', portal.get(REGION_ID));
  region.sounds[0].sounds[0].chance = 0;
  portal.set(REGION_ID, writeRecord('Region', region));
  const info = parseRecord('LandBlockInfo', cell.get(0xa9b4fffe));
  info.objects.push({ modelId: BRAZIER, frame: { origin: [99.5, 99, 55.5], rotation: NO_ROTATION } });
  cell.set(info.id, writeRecord('LandBlockInfo', info));
}

function noteSounds() {
  // oxlint-disable-next-line typescript/unbound-method
  const { start } = AudioBufferSourceNode.prototype;
  window.played = [];
  AudioBufferSourceNode.prototype.start = function (...given) {
    window.played.push({ seconds: Number(this.buffer.duration.toFixed(2)), loop: this.loop });
    start.apply(this, given);
  };
}

test('an NPC is dressed and dyed, a portal and a brazier glow, and the land and a door are heard', async () => {
  const [dats, data] = [await writeDats(await scratchFolder(), furnish), await scratchFolder()];
  await runCliForJson([
    'import',
    'ace',
    await writeFiles(await scratchFolder(), VILLAGE),
    '--dats',
    dats,
    '--data',
    data,
    '--json',
  ]);
  const server = await startServer({ dats, data, args: ['--spawn', `${GREEN.x},${GREEN.y}`] });
  onTestFinished(() => server.stop());
  const page = await openPage(server.link, {
    query: { eye: VIEW.eye.join(), target: VIEW.target.join(), hud: 'off', distance: '1', ...EXACT },
    prepare: (opened) => opened.addInitScript(noteSounds),
  });
  await waitForState(page, 'ready');

  await eventually(async () => {
    const picture = await takeScreenshot(page);
    const colorAt = (...point) => picture.at(...placeOf(point, VIEW));
    const wears = (z, color) => largestDifference(colorAt(32546, 34656.85, 55.5 + z), rgbOf(color)) < 6;
    const [portal, brazier] = [colorAt(32543, 34661, 56.7), colorAt(32547.5, 34659, 55.8)];
    return {
      face: wears(1.65, Color.darkSkin),
      shirt: wears(1.2, Color.green),
      trousers: wears(0.45, Color.blue),
      portal: portal[0] > 200 && portal[2] > 240,
      brazier: brazier[0] > 240,
    };
  }).toEqual({ face: true, shirt: true, trousers: true, portal: true, brazier: true });

  const played = () => page.evaluate(() => window.played);
  await page.keyboard.press('Shift');
  await eventually(played).toContainEqual({ seconds: WaveSeconds.wind, loop: true });
  const ada = await openSession(server.link, { name: 'Ada', predict: false });
  onTestFinished(() => ada.close());
  const findDoor = () => [...ada.entities.values()].find(({ name }) => name === 'Door');
  await eventually(findDoor).toBeDefined();
  // A sound that loads too slowly is dropped the first time, so the door may have to swing again.
  const swinging = setInterval(() => ada.use(findDoor().id), 1500);
  onTestFinished(() => clearInterval(swinging));
  await eventually(played).toContainEqual({ seconds: WaveSeconds.creak, loop: false });
  expect(errorsOf(page)).toEqual([]);
});
