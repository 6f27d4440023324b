import { roleCan, ROLES } from '@portalspace/runtime';
import { definePlugin, type Plugin } from '@portalspace/sdk';
import type { Account } from '@portalspace/store';
import { isBanned } from './accounts.ts';
import { tidyNote } from './audit.ts';
import { readTargets } from './command-text.ts';
import { type Community, isKept, NOT_SAVED } from './community.ts';
import type { Decision } from './decision.ts';
import { listSpectators, summarize } from './directory.ts';
import { describeEnd, DURATION_EXAMPLES, endAfter, formatTime, NEVER, parseTerms } from './durations.ts';
import { atHome, NoHome } from './errands.ts';
import { newInviteCode, REVOKED } from './invites.ts';
import { linkTo, urlFor } from './links.ts';
import { FORBIDDEN, noSuchPlayer, type Sanction } from './moderation.ts';

type Answer = string | string[] | undefined;

interface StaffCommand {
  permission: string;
  usage: string;
  help: string;
  /** Returns the answer, or nothing if the text does not fit `usage`. */
  run(by: Account, text: string): Answer;
}

const AUDIT_LINES = 15;
const SPECTATOR_LINES = 20;

const notATime = (text: string): string =>
  `Nothing was done: "${tidyNote(text)}" seems to hold a time that cannot be read. Put the time before any other text, like ${DURATION_EXAMPLES}, or put "forever" there. A colon after it sets off text that starts with a number.`;

function describePlayer(community: Community, name: string): string[] {
  const account = community.accounts.byName(name);
  if (!account) return [noSuchPlayer(name).message];
  const { role, online, world, seenAt, ban, mute, invite, avatar } = summarize(community, account);
  const terms = ({ until = NEVER, reason }: { until?: number; reason: string }): string =>
    `${describeEnd(until)}${reason ? `: ${reason}` : '.'}`;
  return [
    `${account.name}, ${role}, ${online ? `is in ${world ?? 'the world'}` : `last joined at ${formatTime(seenAt)}`}.`,
    invite ? `They came in by ${invite.label}.` : [],
    avatar ? `Their uploaded avatar is ${avatar}` : [],
    ban ? `They are banned${ban.withAddress ? ' with their address' : ''}${terms(ban)}` : [],
    mute ? `They are muted${terms(mute)}` : [],
  ].flat();
}

function playerCommands(community: Community): Record<string, StaffCommand> {
  const { accounts, moderation } = community;
  const targetsIn = (text: string): ReturnType<typeof readTargets> =>
    readTargets(text, (name) => accounts.byName(name) !== undefined);

  function upon(usage: string, help: string, act: (by: Account, name: string, rest: string) => Answer): StaffCommand {
    return {
      permission: 'moderate',
      usage,
      help,
      run(by, text) {
        const [target] = targetsIn(text);
        return target && act(by, target.name, target.rest);
      },
    };
  }

  function timed(help: string, act: (by: Account, name: string, sanction: Sanction) => Answer): StaffCommand {
    return {
      permission: 'moderate',
      usage: 'NAME [TIME] [REASON]',
      help,
      run(by, text) {
        const [target, ...shorter] = targetsIn(text);
        if (!target) return undefined;
        if (!accounts.byName(target.name)) return noSuchPlayer(target.name).message;
        // "Ada 2 hours" is not a way to ban Ada 2.
        const rival = shorter.find(({ rest }) => parseTerms(rest)?.durationMs !== undefined);
        if (rival) return `That could mean "${rival.name}" or "${target.name}". Put the name in quotes.`;
        const terms = parseTerms(target.rest);
        return terms
          ? act(by, target.name, { durationMs: terms.durationMs, reason: terms.rest })
          : notATime(target.rest);
      },
    };
  }

  function withInvite(name: string, { ok, message }: Decision): string[] {
    const { invite } = summarize(community, accounts.byName(name)!);
    if (!ok || !invite?.revocable) return [message];
    return [message, `They came in by ${invite.label}, which still works. To end it: /revoke ${name}`];
  }

  return {
    kick: upon(
      'NAME [REASON]',
      'Disconnect a player',
      (by, name, reason) => moderation.kick(by, name, { reason }).message,
    ),
    mute: timed("Stop a player's chat", (by, name, sanction) => moderation.mute(by, name, sanction).message),
    unmute: upon('NAME', 'Lift a mute', (by, name) => moderation.unmute(by, name).message),
    ban: timed('Keep a player and their browser out', (by, name, sanction) =>
      withInvite(name, moderation.ban(by, name, sanction)),
    ),
    banip: timed('Ban a player, and all newcomers from their address', (by, name, sanction) =>
      withInvite(name, moderation.banWithAddress(by, name, sanction)),
    ),
    unban: upon('NAME', 'Lift a ban', (by, name) => moderation.unban(by, name).message),
    ...(community.avatars && {
      removeavatar: upon(
        'NAME [REASON]',
        "Remove a player's uploaded avatar",
        (by, name, reason) => moderation.removeAvatar(by, name, { reason }).message,
      ),
    }),
    whois: upon('NAME', "Show a player's role, invite and sanctions", (_by, name) => describePlayer(community, name)),
    role: {
      ...upon(`NAME ${ROLES.join('|')}`, 'Give a player a role', (by, name, rest) => {
        const role = ROLES.find((known) => known === rest.toLowerCase());
        return role && moderation.grant(by, name, role).message;
      }),
      permission: 'admin',
    },
  };
}

function spectatorsCommand(community: Community): StaffCommand {
  return {
    permission: 'moderate',
    usage: '[kick NUMBER|all]',
    help: 'List those who watch without a name, or remove them',
    run(by, text) {
      const spectators = listSpectators(community);
      const [, which] = /^kick +(\d+|all)$/.exec(text.toLowerCase()) ?? [];
      if (text && !which) return undefined;
      if (spectators.length === 0) return 'Nobody is spectating.';
      if (which === 'all') {
        for (const { number } of spectators) community.moderation.removeSpectator(by, number);
        return 'Every spectator was removed.';
      }
      if (which) return community.moderation.removeSpectator(by, Number(which)).message;
      const lines = spectators
        .slice(0, SPECTATOR_LINES)
        .map(
          ({ number, since, invite }) =>
            `Spectator ${number}, since ${formatTime(since)}${invite ? `, by ${invite.label}` : ''}`,
        );
      return spectators.length > lines.length ? [...lines, `And ${spectators.length - lines.length} more.`] : lines;
    },
  };
}

function serverCommands(community: Community): Record<string, StaffCommand> {
  const { accounts, audit, invites, moderation, store, tokens } = community;
  return {
    invite: {
      permission: 'invite',
      usage: '[TIME] [NOTE]',
      help: 'Make an invite link',
      run(by, text) {
        const terms = parseTerms(text);
        if (!terms) return notATime(text);
        const [id, expiresAt] = [newInviteCode(), endAfter(terms.durationMs)];
        const added = invites.add(by, { id, note: tidyNote(terms.rest), expiresAt });
        if (!added.ok) return added.message;
        const link = linkTo(urlFor(store, tokens.lastSourceOf(by.id)?.origin) ?? '', id);
        return [link, `It works${describeEnd(expiresAt) || ' until it is revoked'}.`];
      },
    },
    revoke: {
      permission: 'moderate',
      usage: 'CODE|NAME',
      help: 'Revoke an invite, or the one that a player came in by',
      run(by, text) {
        if (!text) return undefined;
        const found = invites.find(text);
        if (!found.ok) {
          const [{ name, rest }] = readTargets(text, (typed) => accounts.byName(typed) !== undefined);
          return accounts.byName(name) && !rest ? moderation.revokeInviteOf(by, name).message : found.message;
        }
        if (!roleCan(by.role, 'admin')) return 'Only an admin may revoke by code. Name the banned player instead.';
        invites.revoke(by, found.invite.id);
        return `That invite is revoked. ${REVOKED}`;
      },
    },
    spectators: spectatorsCommand(community),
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

const NO_ANSWER = 'The node that keeps the accounts has not answered, so that may not have been done. Try again.';

/** The staff's commands, which the home node carries out. `keyOf` finds a player's account id by their entity's id. */
export function createModerationPlugin(community: Community, keyOf: (playerId: number) => string | undefined): Plugin {
  const { accounts, avatars, peers } = community;
  const commands = { ...playerCommands(community), ...serverCommands(community) };
  type Order = { key: string; name: string; text: string };
  const carryOut = atHome(peers, 'command', { repeatable: false }, async ({ key, name, text }: Order) => {
    const [by, { permission, usage, run }] = [accounts.byId(key), commands[name]];
    // The node that they typed it on may not have heard yet.
    if (!by || isBanned(by) || !roleCan(by.role, permission)) return [FORBIDDEN.message];
    const lines = [run(by, text) ?? `Usage: /${name} ${usage}`].flat();
    return (await isKept(community)) ? lines : [...lines, NOT_SAVED];
  });
  return definePlugin({
    name: 'moderation',
    apiVersion: 1,
    setup(ctx) {
      if (avatars)
        ctx.commands.add('avatar', {
          help: "Show who made a player's uploaded avatar, and under what licence",
          args: { who: 'player' },
          run({ player, args: { who } }) {
            const credit = avatars.of(keyOf(who.id) ?? '')?.credit;
            player.tell(credit ? `${who.name}'s avatar is ${credit}` : `${who.name} has no uploaded avatar.`);
          },
        });
      for (const [name, { permission, usage, help }] of Object.entries(commands)) {
        ctx.commands.add(name, {
          help: usage ? `${help}: ${usage}` : help,
          permission,
          async run({ player, text }) {
            const key = keyOf(player.id);
            if (key === undefined) return;
            const lines = await carryOut({ key, name, text }).catch((error: unknown) => {
              if (error instanceof NoHome) return [NO_ANSWER];
              throw error;
            });
            for (const line of lines) community.presence.tell(key, line);
          },
        });
      }
    },
  });
}
