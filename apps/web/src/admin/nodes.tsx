import type { AdminNode, AdminOverview } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { formatCount, formatSpan } from './format.ts';

/** Above this share of its ticks' time, a node has little room left. */
const BUSY_LOAD = 0.75;
const WORLDS_NAMED_MAX = 8;

function Node({ node, worlds }: { node: AdminNode; worlds: string[] }): JSX.Element {
  const { name, state, isHome, load, players, sockets, edges, uptimeSeconds } = node;
  const unnamed = worlds.length - WORLDS_NAMED_MAX;
  return (
    <li class="card node">
      <header>
        <i class={state === 'serving' ? 'dot on' : 'dot'} />
        <h3>{name}</h3>
        {isHome && (
          <span class="tag" title="It keeps the accounts">
            home
          </span>
        )}
        {state !== 'serving' && <span class="tag bad">{state}</span>}
        {uptimeSeconds !== undefined && <data>Up {formatSpan(uptimeSeconds)}</data>}
      </header>
      <div class={load > BUSY_LOAD ? 'load busy' : 'load'} role="presentation">
        <i style={{ width: `${Math.min(100, 100 * load)}%` }} />
      </div>
      <dl>
        {Object.entries({
          Load: `${Math.round(100 * load)}%`,
          Players: formatCount(players),
          Sockets: formatCount(sockets),
          Edges: edges === undefined ? '?' : formatCount(edges),
        }).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>
        {worlds.length > 0 ? `Runs ${worlds.slice(0, WORLDS_NAMED_MAX).join(', ')}` : 'Runs no world'}
        {unnamed > 0 && ` and ${formatCount(unnamed)} more`}
      </p>
    </li>
  );
}

/** Nothing on a plain server. */
export function Nodes({ nodes, worlds }: AdminOverview): JSX.Element | null {
  if (nodes.length === 0) return null;
  return (
    <ul class="nodes" aria-label="Nodes">
      {nodes.map((node, index) => (
        <Node key={index} node={node} worlds={worlds.flatMap(({ id, node: name }) => (name === node.name ? id : []))} />
      ))}
    </ul>
  );
}
