import { ROLES } from '@portalspace/runtime';
import { definePlugin, type Plugin } from '@portalspace/sdk';
import type { Account } from '@portalspace/store';
import { tidyNote } from './audit.ts';
import { parseTarget } from './command-text.ts';
import type { Community } from './community.ts';
import { endAfter, formatTime, parseDuration } from './durations.ts';
import { newInviteCode } from './invites.ts';
import { lastUrlOf, linkTo } from './links.ts';
import type { Sanction } from './moderation.ts';

interface StaffCommand {
  permission: string;
  usage: string;
  help: string;
  /** Returns the answer, or nothing if the text does not fit `usage`. */
  run(by: Account, text: string): string | string[] | undefined;
}

const AUDIT_LINES = 15;

/** Splits "2h for shouting" into a time and the rest. */
function parseTerms(text: string): Required<Pick<Sanction, 'reason'>> & Sanction {
  const [word] = text.split(' ', 1);
  const durationMs = parseDuration(word);
  return { durationMs, reason: durationMs === undefined ? text : text.slice(word.length).trim() };
}

function playerCommands({ accounts, moderation }: Community): Record<string, StaffCommand> {
  function upon(
    usage: string,
    help: string,
    act: (by: Account, name: string, rest: string) => { message: string } | undefined,
  ): StaffCommand {
    return {
      permission: 'moderate',
      usage,
      help,
      run(by, text) {
        const target = parseTarget(text, (name) => accounts.byName(name) !== undefined);
        return target && act(by, target.name, target.rest)?.message;
      },
    };
  }
  const timed = 'NAME [30m|12h|7d] [REASON]';
  return {
    kick: upon('NAME [REASON]', 'Disconnect a player', (by, name, reason) => moderation.kick(by, name, { reason })),
    mute: upon(timed, "Stop a player's chat", (by, name, rest) => moderation.mute(by, name, parseTerms(rest))),
    unmute: upon('NAME', 'Lift a mute', (by, name) => moderation.unmute(by, name)),
    ban: upon(timed, 'Keep a player out', (by, name, rest) => moderation.ban(by, name, parseTerms(rest))),
    banip: upon(timed, 'Ban a player, and all newcomers from their address', (by, name, rest) =>
      moderation.banWithAddress(by, name, parseTerms(rest)),
    ),
    unban: upon('NAME', 'Lift a ban', (by, name) => moderation.unban(by, name)),
    role: {
      ...upon(`NAME ${ROLES.join('|')}`, 'Give a player a role', (by, name, rest) => {
        const role = ROLES.find((known) => known === rest.toLowerCase());
        return role && moderation.grant(by, name, role);
      }),
      permission: 'admin',
    },
  };
}

function serverCommands({ audit, invites, store }: Community): Record<string, StaffCommand> {
  return {
    invite: {
      permission: 'invite',
      usage: '[30m|12h|7d] [NOTE]',
      help: 'Make an invite link',
      run(by, text) {
        const { durationMs, reason } = parseTerms(text);
        const id = newInviteCode();
        const added = invites.add(by, { id, note: tidyNote(reason), expiresAt: endAfter(durationMs) });
        return added.ok ? linkTo(lastUrlOf(store) ?? '', id) : added.message;
      },
    },
    revoke: {
      permission: 'admin',
      usage: 'CODE',
      help: 'Revoke an invite',
      run(by, text) {
        const found = invites.find(text);
        if (!found.ok) return text ? found.message : undefined;
        invites.revoke(by, found.invite.id);
        return 'That invite is revoked. Those who came in by it stay.';
      },
    },
    audit: {
      permission: 'moderate',
      usage: '',
      help: 'Show what moderators have done lately',
      run() {
        const lines = audit
          .latest(AUDIT_LINES)
          .map(({ at, actor, action, target, detail }) =>
            `${formatTime(at)}, ${actor || 'the console'}: ${action} ${target} ${detail}`.trim(),
          );
        return lines.length > 0 ? lines.toReversed() : 'The audit log is empty.';
      },
    },
  };
}

/** The staff's commands. `accountOf` finds a player's account by their entity's id. */
export function createModerationPlugin(
  community: Community,
  accountOf: (playerId: number) => Account | undefined,
): Plugin {
  return definePlugin({
    name: 'moderation',
    apiVersion: 1,
    setup(ctx) {
      const commands = Object.entries({ ...playerCommands(community), ...serverCommands(community) });
      for (const [name, { permission, usage, help, run }] of commands) {
        ctx.commands.add(name, {
          help: usage ? `${help}: ${usage}` : help,
          permission,
          run({ player, text }) {
            const by = accountOf(player.id);
            if (!by) return;
            for (const line of [run(by, text) ?? `Usage: /${name} ${usage}`].flat()) player.tell(line);
          },
        });
      }
    },
  });
}
