// What the tests of the picture share.
import { cross, dot, normalize, subtract } from '@portalspace/space';
import { waitForState } from '../support/browser.ts';

/** Opens a viewpoint at 4:3 with no HUD, flat unless `query` says otherwise, and waits until it is drawn. */
export async function lookFrom(openPage, server, { eye, target, cell }, query: object = { shading: 'flat' }) {
  const warnings = [];
  const page = await openPage(server.link, {
    query: { eye: eye.join(), target: target.join(), ...(cell && { cell }), hud: 'off', ...query },
    prepare: async (opened) =>
      opened.on('console', (message) => {
        const isOwn = message.type() === 'warning' && !message.text().includes('GPU stall');
        if (isOwn) warnings.push(message.text());
      }),
  });
  await waitForState(page, 'ready');
  return { page, warnings };
}

/** Where a point is in a viewpoint's picture, from 0 to 1 from the top left. */
export function placeOf(point, { eye, target }): [u: number, v: number] {
  const forward = normalize(subtract(target, eye));
  const right = normalize(cross(forward, [0, 0, 1]));
  const towards = subtract(point, eye);
  const height = 2 * Math.tan(Math.PI / 6) * dot(towards, forward);
  return [0.5 + dot(towards, right) / (height * (4 / 3)), 0.5 - dot(towards, cross(right, forward)) / height];
}
