import { afterAll, beforeAll, expect, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { fingersOn, turnOffWebGl } from './devices.ts';
import { eventually, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

/** The camera looks north throughout, so each key is a point of the compass. */
const keyboard = (page) => ({
  async step(east: number, north: number, ms: number) {
    const keys = [east > 0.38 && 'KeyD', east < -0.38 && 'KeyA', north > 0.38 && 'KeyW', north < -0.38 && 'KeyS'];
    await page.keyboard.press(keys.filter(Boolean).join('+'), { delay: ms });
  },
  use: () => page.keyboard.press('KeyE'),
  answer: () => page.keyboard.press('Digit1'),
});

async function fingers(page) {
  const thumb = await fingersOn(page);
  return {
    async step(east: number, north: number, ms: number) {
      await thumb.press('.stick', [35 * east, -35 * north]);
      await page.waitForTimeout(ms);
      await thumb.lift();
    },
    use: () => page.tap('.prompt'),
    answer: () => page.locator('.answers button').first().tap(),
  };
}

/** Arrives, walks up to the mayor, and takes the first quest. */
async function takeFirstQuest(name: string, touch: boolean, looks: object = PLAIN, prepare?) {
  const { spawn, find } = await watchFromSpawn(server.link);
  const page = await openPage(server.link, {
    query: { ...looks, distance: '1', name },
    width: 480,
    height: 320,
    touch,
    prepare,
  });
  await waitForState(page, 'ready');
  const hands = touch ? await fingers(page) : keyboard(page);
  const me = await find(name);
  const textOf = (selector: string) => () => page.locator(selector).allInnerTexts().then(String);

  /** In steps that fall short, so that a slow machine cannot make them overshoot far. Metres are from the spawn point. */
  async function walkTo(x: number, y: number, within: number) {
    await eventually(async () => {
      const [east, north] = [spawn.x + x - me.position.x, spawn.y + y - me.position.y];
      const meters = Math.hypot(east, north);
      if (meters > within) await hands.step(east / meters, north / meters, 220 * meters);
      await page.waitForTimeout(200);
      return meters;
    }).toBeLessThanOrEqual(within);
  }

  async function talk(to: string, ...lines: string[]) {
    await eventually(textOf('.prompt')).toContain(`Talk to ${to}`);
    await hands.use();
    for (const line of lines) {
      await eventually(textOf('.dialog')).toContain(line);
      await hands.answer();
    }
    await eventually(textOf('.dialog')).toBe('');
  }

  await eventually(textOf('.item-list')).toContain('Talk to the mayor');
  await walkTo(3, 5, 1.3);
  await talk('Mayor Aldous', `${name}, is it?`, 'Splendid');
  await eventually(textOf('.item-list')).toContain('Get a sword from the smith');
  return { page, textOf, walkTo, talk };
}

test(
  'by keyboard and with WebGL turned off, a newcomer takes the first quest, opens the smithy and gets a sword',
  { timeout: 240_000 },
  async () => {
    const { page, textOf, walkTo, talk } = await takeFirstQuest('Ada', false, { renderer: 'auto' }, turnOffWebGl);
    expect(await page.getAttribute('html', 'data-renderer')).toBe('cpu');
    await walkTo(-2.5, -15, 1);
    await eventually(textOf('.prompt')).toContain('Open the door');
    await page.keyboard.press('KeyE');
    await eventually(textOf('.prompt')).toContain('Close the door');
    await walkTo(-2.5, -20.5, 1.2);
    await talk('Bram the smith', 'Slimes?', 'take this one');
    await page.keyboard.press('KeyI');
    await eventually(textOf('.panel')).toMatch(/Strikes for 10[^]*Sword/);
    expect([await textOf('.item-list')(), errorsOf(page)]).toEqual([expect.stringContaining('0/4'), []]);
  },
);

test('by touch on a small phone, a newcomer takes the first quest and opens their pack', async () => {
  const { page, textOf } = await takeFirstQuest('Bea', true);
  await page.locator('.action', { hasText: 'Pack' }).tap();
  await eventually(textOf('.panel')).toContain('Health 100 of 100');
  expect((await page.locator('.panel').boundingBox()).width).toBeGreaterThanOrEqual(320);
  expect(errorsOf(page)).toEqual([]);
});
