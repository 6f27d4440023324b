import type { AdminOverview } from '@portalspace/protocol';
import type { ComponentChildren, JSX } from 'preact';
import { formatDate, withLocalTimes } from '../local-times.ts';
import { formatCount, formatMs } from './format.ts';

interface LedgerProps {
  title: string;
  empty?: string;
  rows: JSX.Element[];
  /** Beside the title. */
  children?: ComponentChildren;
}

export function Ledger({ title, empty, rows, children }: LedgerProps): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {children}
      </header>
      <ul tabIndex={0}>{rows.length > 0 ? rows : <li class="empty">{empty}</li>}</ul>
    </section>
  );
}

export function AuditLog({ audit }: AdminOverview): JSX.Element {
  const rows = audit.map(({ id, at, actor, action, target, detail }) => (
    <li key={id} class="entry">
      <span class="who">
        {actor ? <bdi>{actor}</bdi> : <em>The console</em>}
        <span class={/^(kick|mute|ban)$/.test(action) ? 'tag bad' : 'tag'}>{action}</span>
        <bdi>{target}</bdi>
        {detail && <q dir="auto">{withLocalTimes(detail)}</q>}
      </span>
      <time>{formatDate(at)}</time>
    </li>
  ));
  return <Ledger title="Audit log" empty="Nobody has been moderated yet." rows={rows} />;
}

/** Nothing in a game of one world. */
export function Worlds({ worlds }: AdminOverview): JSX.Element | null {
  const rows = worlds.map(({ id, players, entities, node }) => (
    <li key={id}>
      <a class="who" href={`./?world=${encodeURIComponent(id)}`} target="_blank" title="Watch it">
        {id}
      </a>
      {node && <span class="tag">{node}</span>}
      <data>{`Players: ${formatCount(players)} · Entities: ${formatCount(entities)}`}</data>
    </li>
  ));
  return rows.length > 0 ? <Ledger title="Worlds" rows={rows} /> : null;
}

export function Plugins({ plugins }: AdminOverview): JSX.Element {
  const rows = plugins.map(({ name, running, tickMs, problem }) => (
    <li key={name} class="entry">
      <span class="who">
        {name}
        <span class={running ? 'tag' : 'tag bad'}>{running ? 'running' : 'disabled'}</span>
        {problem && <q>{problem}</q>}
      </span>
      <data>{formatMs(tickMs)} a tick</data>
    </li>
  ));
  return <Ledger title="Plugins" empty="No plugins are loaded." rows={rows} />;
}

export function Refusals({ refusals }: AdminOverview): JSX.Element {
  const rows = refusals
    .toSorted(([, a], [, b]) => b - a)
    .map(([code, count]) => (
      <li key={code}>
        <code class="who">{code}</code>
        <data>{formatCount(count)}</data>
      </li>
    ));
  return <Ledger title="Refusals since the start" empty="Nothing has been refused." rows={rows} />;
}
