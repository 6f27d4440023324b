// Plays as a newcomer does: reads the screen, walks at the marker, takes the first answer, and hits what comes near.
import { distance } from 'portalspace';
import type { TestPlayer, TestWorld } from 'portalspace/testing';

const headingTo = (from, to) => ((Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI + 360) % 360;
const level = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const taskOf = ({ hud }: TestPlayer) => {
  const list = Object.values(hud).find(({ type, id }) => type === 'list' && id.startsWith('quests/'));
  return list?.rows.at(-1).text;
};

/** Call the result every third tick. Of the world it reads only where the entities are that the player has been sent. */
export function createAdventurer(world: TestWorld, player: TestPlayer) {
  let turn = 0;
  let last = player.position;
  let detour = { turns: 0, degrees: 0, count: 0 };
  let isWalking = false;

  function walk(to) {
    if (turn % 5 === 0) {
      if (isWalking && level(last, player.position) < 0.6 && detour.turns <= 0)
        detour = { turns: 3 + (detour.count % 5), degrees: detour.count % 4 < 2 ? 95 : -95, count: detour.count + 1 };
      last = player.position;
    }
    const heading = headingTo(player.position, to) + (detour.turns-- > 0 ? detour.degrees : 0);
    isWalking = true;
    player.setInput({ forward: 1, run: true, heading: (heading + 360) % 360 });
  }

  function stand(facing = player.position) {
    isWalking = false;
    player.setInput({ heading: headingTo(player.position, facing) });
  }

  return () => {
    const me = player.position;
    turn++;
    if (player.dialog) {
      stand();
      return player.answer(player.dialog.choices[0]);
    }
    const near = world.entities
      .find({ kind: 'spawned', near: me, within: 12 })
      .flatMap((entity) =>
        player.entities.has(entity.id) ? { ...player.entities.get(entity.id)!, at: entity.position } : [],
      );
    const marker = Object.values(player.hud).find(({ type }) => type === 'marker');
    if (player.hud['combat/health'].fraction < 0.5) player.act('KeyR');
    const isFoe = ({ model, animation }) => /slime|spider|skeleton|king/.test(model) && animation !== 'dead';
    const foe = near.find(
      (it) => isFoe(it) && Math.abs(it.at.z - me.z) < 2 && (distance(it.at, me) < 3 || /king/.test(it.model)),
    );
    if (foe && (foe.id === marker?.at.entityId || !/slime/.test(foe.model) || foe.plate?.bar)) {
      if (distance(foe.at, me) > 2.4) walk(foe.at);
      else stand(foe.at);
      return turn % 5 === 0 && player.act('KeyQ');
    }
    if (!marker) return stand();
    const goal = near.find(({ id }) => id === marker.at.entityId)?.at ?? marker.at;
    const usable = near.find(
      ({ prompt, at }) =>
        prompt && level(at, goal) < (prompt.text === 'Open the door' ? 2 : 0.3) && !prompt.text.startsWith('Close'),
    );
    if (usable && distance(usable.at, me) < 2 && turn % 10 === 0) player.use(usable);
    if (usable && distance(usable.at, me) < 1.5) stand();
    else walk(goal);
  };
}
