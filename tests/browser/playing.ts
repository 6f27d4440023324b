// What the tests of the page share: a place to stand, and ways to see what a player sees.
import { openSession } from '@portalspace/client';
import { expect, onTestFinished } from 'vitest';
import { PATIENCE_MS } from '../support/browser.ts';
import { FIXTURE } from '../support/fixture.ts';

/** The fixture with players starting on open, level grass, east of the cottage and the hut. */
export const ON_THE_GREEN = { dats: FIXTURE, args: ['--spawn', '32543,34655'] };
/** The cheapest picture to draw in software. */
export const PLAIN = { shading: 'flat', quality: 'low', renderer: 'cpu' };

/** The same where colours must be closer than the rasteriser's palette keeps them. */
export const EXACT = { ...PLAIN, renderer: 'gl' };

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

/** A spectator without a browser, who leaves when the running test ends. */
export async function watchFromSpawn(link) {
  const session = await openSession(link, { predict: false });
  onTestFinished(() => session.close());
  session.setViewpoint(session.world.spawn);
  const named = (name) => [...session.entities.values()].filter((entity) => entity.name === name);
  /** Waits for a player. The entity stays current while it is in sight. */
  const find = async (name) => {
    await eventually(() => named(name)).toHaveLength(1);
    return named(name)[0];
  };
  return { spawn: session.world.spawn, named, find };
}

/** The rows of the overlay, which must be open. */
export function readOverlay(page) {
  return page.$$eval('.overlay div', (rows) =>
    Object.fromEntries(rows.map((row) => [row.firstChild.textContent, row.lastChild.textContent])),
  );
}

export async function cameraOf(page) {
  const [x, y, z] = (await readOverlay(page)).Camera.split(',').map(Number);
  return { x, y, z };
}
