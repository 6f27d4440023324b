import type { AdminOrder, AdminOverview, AdminPlayer, AdminSanction, AdminSpectator } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDate } from '../local-times.ts';
import { formatCount } from './format.ts';
import { Ledger } from './ledgers.tsx';
import { type Sanction, SanctionDialog } from './sanction-dialog.tsx';

type Send = (order: AdminOrder) => void;

interface Handlers {
  send: Send;
  confirm: (sanction: Sanction) => void;
}

function Actions({ player, send, confirm }: { player: AdminPlayer } & Handlers): JSX.Element {
  const { name, online, mute, ban, invite, avatar } = player;
  return (
    <span class="actions">
      {online && <button onClick={() => confirm({ action: 'kick', name })}>Kick</button>}
      {avatar && <button onClick={() => confirm({ action: 'removeAvatar', name })}>Remove avatar</button>}
      {mute && <button onClick={() => send({ action: 'unmute', name })}>Unmute</button>}
      {!mute && !ban && <button onClick={() => confirm({ action: 'mute', name })}>Mute</button>}
      {ban && invite?.revocable && (
        <button onClick={() => confirm({ action: 'revokeInviteOf', name, invite })}>Revoke invite</button>
      )}
      {ban && <button onClick={() => send({ action: 'unban', name })}>Unban</button>}
      {!ban && <button onClick={() => confirm({ action: 'ban', name, invite })}>Ban</button>}
    </span>
  );
}

function Terms({
  verb,
  sanction: { until, reason, withAddress },
}: {
  verb: string;
  sanction: AdminSanction;
}): JSX.Element {
  return (
    <small class="terms">
      <span class="tag bad">{verb}</span> {withAddress && 'with their address, '}until{' '}
      {until === undefined ? 'it is lifted' : formatDate(until)}
      {reason && ': '}
      <bdi>{reason}</bdi>
    </small>
  );
}

function PlayerRow({ player, ...handlers }: { player: AdminPlayer } & Handlers): JSX.Element {
  const { name, role, online, world, node, seenAt, mute, ban, invite, avatar, outranked } = player;
  const facts = [
    world && `In ${world}`,
    node && `Connected to ${node}`,
    !online && `Last joined ${formatDate(seenAt)}`,
    invite && `Came in by ${invite.label}`,
  ].filter(Boolean);
  return (
    <li class="person">
      <i class={online ? 'dot on' : 'dot'} role="img" aria-label={online ? 'In the world' : 'Away'} />
      <span class="who">
        <bdi>{name}</bdi>
        {role !== 'player' && <span class="tag">{role}</span>}
      </span>
      {outranked && <Actions player={player} {...handlers} />}
      {ban && <Terms verb="banned" sanction={ban} />}
      {mute && <Terms verb="muted" sanction={mute} />}
      {avatar && (
        <small class="terms">
          <span class="tag">avatar</span> <bdi>{avatar}</bdi>
        </small>
      )}
      {facts.length > 0 && <small>{facts.join(' · ')}</small>}
    </li>
  );
}

function SpectatorRow({ number, since, invite, confirm }: AdminSpectator & Pick<Handlers, 'confirm'>): JSX.Element {
  return (
    <li class="person">
      <i class="dot on" />
      <span class="who">Spectator {number}</span>
      <span class="actions">
        <button onClick={() => confirm({ action: 'removeSpectator', number, invite })}>Remove</button>
      </span>
      <small>
        Since {formatDate(since)}
        {invite && ` · Came in by ${invite.label}`}
      </small>
    </li>
  );
}

const rowOfRest = (count: number, advice = ''): JSX.Element[] =>
  count > 0 ? [<li key="" class="empty">{`${formatCount(count)} more. ${advice}`}</li>] : [];

interface Props {
  overview: AdminOverview;
  /** What `overview` was asked to find. */
  searched: string;
  onSearch: (text: string) => void;
  send: Send;
}

/** The lists of players and of spectators. */
export function People({ overview, searched, onSearch, send }: Props): JSX.Element {
  const { players, playerCount, spectators, spectatorCount } = overview;
  const [sanction, confirm] = useState<Sanction>();
  return (
    <>
      <Ledger
        title="Players"
        empty={searched ? `No player's name has “${searched}” in it.` : 'Nobody is in the world.'}
        rows={[
          ...players.map((player) => <PlayerRow key={player.name} player={player} send={send} confirm={confirm} />),
          ...rowOfRest(playerCount - players.length, 'Find them by name.'),
        ]}
      >
        <input
          type="search"
          placeholder="Find anyone by name"
          aria-label="Find by name"
          maxLength={100}
          onInput={({ currentTarget }) => onSearch(currentTarget.value.trim())}
        />
      </Ledger>
      {spectatorCount > 0 && (
        <Ledger
          title="Spectators"
          rows={[
            ...spectators.map((spectator) => <SpectatorRow key={spectator.number} {...spectator} confirm={confirm} />),
            ...rowOfRest(spectatorCount - spectators.length),
          ]}
        />
      )}
      {sanction && <SanctionDialog sanction={sanction} send={send} onClose={() => confirm(undefined)} />}
    </>
  );
}
