import { type AdminOrder, type AdminPlayer, foldName } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from './format.ts';
import { type Sanction, SanctionDialog } from './sanction-dialog.tsx';

const ROWS_MAX = 100;
const byName = new Intl.Collator(undefined, { numeric: true });

interface Handlers {
  send: (order: AdminOrder) => void;
  confirm: (sanction: Sanction) => void;
}

function Actions({
  player,
  send,
  confirm,
}: { player: Partial<AdminPlayer> & { name: string } } & Handlers): JSX.Element {
  const { name, online, muted, banned } = player;
  return (
    <span class="actions">
      {online && <button onClick={() => confirm({ action: 'kick', name })}>Kick</button>}
      {muted && <button onClick={() => send({ action: 'unmute', name })}>Unmute</button>}
      {!muted && !banned && <button onClick={() => confirm({ action: 'mute', name })}>Mute</button>}
      {banned && <button onClick={() => send({ action: 'unban', name })}>Unban</button>}
      {!banned && <button onClick={() => confirm({ action: 'ban', name })}>Ban</button>}
    </span>
  );
}

function Row({ player, ...handlers }: { player: AdminPlayer } & Handlers): JSX.Element {
  const { name, role, online, muted, banned, outranked } = player;
  return (
    <li>
      <i class={online ? 'dot on' : 'dot'} role="img" aria-label={online ? 'In the world' : 'Away'} />
      <span class="who">
        <bdi>{name}</bdi>
        {role !== 'player' && <span class="tag">{role}</span>}
        {muted && <span class="tag bad">muted</span>}
        {banned && <span class="tag bad">banned</span>}
      </span>
      {outranked && <Actions player={player} {...handlers} />}
    </li>
  );
}

export function Players({ players, send }: { players: AdminPlayer[]; send: Handlers['send'] }): JSX.Element {
  const [search, setSearch] = useState('');
  const [sanction, confirm] = useState<Sanction>();
  const found = players
    .filter(({ name }) => foldName(name).includes(foldName(search)))
    .toSorted((a, b) => Number(b.online) - Number(a.online) || byName.compare(a.name, b.name));
  const isStranger = search.trim() !== '' && !found.some(({ name }) => foldName(name) === foldName(search));
  return (
    <section class="card players">
      <header>
        <h2>Players</h2>
        <input
          type="search"
          placeholder="Find by name"
          aria-label="Find by name"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </header>
      <ul>
        {found.slice(0, ROWS_MAX).map((player) => (
          <Row key={player.name} player={player} send={send} confirm={confirm} />
        ))}
        {found.length > ROWS_MAX && (
          <li class="empty">{formatCount(found.length - ROWS_MAX)} more. Find them by name.</li>
        )}
        {isStranger && (
          <li class="empty">
            <span class="who">
              If <bdi>{search.trim()}</bdi> has left:
            </span>
            <Actions player={{ name: search.trim() }} send={send} confirm={confirm} />
          </li>
        )}
        {found.length === 0 && !isStranger && <li class="empty">Nobody is in the world.</li>}
      </ul>
      {sanction && <SanctionDialog {...sanction} send={send} onClose={() => confirm(undefined)} />}
    </section>
  );
}
