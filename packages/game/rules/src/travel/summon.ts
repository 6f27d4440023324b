import type { Place, Player } from 'portalspace';
import { mayLeave, send } from './journey.ts';
import type { Context } from './settings.ts';

/** How long an invitation stands. The same two players get no other in that time, unless it was taken up. */
const INVITATION_SECONDS = 60;
const APART_METERS = 1.5;

/** Facing the host, from a step away if nothing is in between. */
function spotBefore({ world }: Context, host: Player): Place {
  const { position, heading } = host;
  const radians = (heading * Math.PI) / 180;
  const [x, y] = [position.x + APART_METERS * Math.sin(radians), position.y + APART_METERS * Math.cos(radians)];
  const eye = world.eyeOf(host);
  const isClear = !world.castRay(eye, { x, y, z: eye.z }, { by: host });
  return { ...position, ...(isClear && { x, y }), heading: heading + 180 };
}

async function bring(ctx: Context, host: Player, friend: Player): Promise<void> {
  const arrived = await send(friend, spotBefore(ctx, host));
  if (arrived) friend.tell(`${host.name} has summoned you.`);
  host.tell(arrived ? `${friend.name} is here.` : `${friend.name} could not come.`);
}

export function addSummon(ctx: Context): void {
  const asked = new Set<string>();

  /** A panel, since a dialog would end a conversation that the friend is having. */
  function invite(host: Player, friend: Player): void {
    const key = `summon-${host.id}-${friend.id}`;
    if (asked.has(key)) return host.tell(`You have asked ${friend.name} already. Give them a minute.`);
    asked.add(key);
    const stopWaiting = ctx.time.after(INVITATION_SECONDS, () => {
      asked.delete(key);
      if (friend.exists) ctx.ui.hide(friend, key);
    });
    const decline = (): void => host.tell(`${friend.name} is staying where they are.`);
    ctx.ui.show(friend, key, {
      type: 'panel',
      title: 'A summons',
      sections: [{ text: `${host.name} asks you to join them.`, buttons: [{ label: 'Go' }, { label: 'Stay' }] }],
      onClose: decline,
      async onPress(choice) {
        ctx.ui.hide(friend, key);
        if (choice === 'Stay') return decline();
        stopWaiting();
        asked.delete(key);
        if (!host.exists) friend.tell(`${host.name} has left.`);
        else if (mayLeave(friend)) await bring(ctx, host, friend);
      },
    });
    host.tell(`You have asked ${friend.name} to join you.`);
  }

  ctx.commands.add('summon', {
    help: 'Bring a friend to where you stand',
    args: { friend: 'player' },
    permission: ctx.settings.summon,
    async run({ player, args: { friend } }) {
      if (friend === player) player.tell('You are here already.');
      else if (player.can(ctx.settings.summonUnasked)) await bring(ctx, player, friend);
      else if (!player.can('chat')) player.tell('You are muted, so you cannot ask anyone.');
      else invite(player, friend);
    },
  });
}
