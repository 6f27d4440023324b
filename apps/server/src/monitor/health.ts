import { sep } from 'node:path';
import type { AdminParts } from './admin.ts';

type HealthParts = Omit<AdminParts, 'fleet'>;

/** What `/healthz` answers. Anyone may ask, so it names plugins and files, and leaves errors and paths to the log. */
export interface Health {
  ok: boolean;
  problem?: string;
  /** Plugins that have failed or cannot start. The server is still well without an operator's own. */
  disabled?: string[];
  /** How often each built-in plugin that has failed was started again. */
  restarts?: Record<string, number>;
  /** While there are edge processes, which the server is well without. */
  edges?: { processes: number; connections: number };
}

function problemOf({ community, census, atlas, node }: HealthParts): string | undefined {
  const ofNode = node?.problem();
  if (ofNode !== undefined) return ofNode;
  const { problem } = community.store.health;
  if (problem !== undefined) return `The store is not saving: ${problem}`;
  for (const { opened } of atlas.worlds.values()) {
    const dats = opened.dats?.folder;
    const changed = dats?.problem?.replace(dats.path + sep, '');
    if (changed !== undefined) return changed;
  }
  const failed = census.plugins.find(({ awaitsRestart }) => awaitsRestart);
  return failed && `The built-in plugin ${failed.name} has failed, and will be restarted.`;
}

export function healthOf(parts: HealthParts): Health {
  const problem = problemOf(parts);
  const status = parts.census.plugins;
  const disabled = status.filter(({ running }) => !running).map(({ name }) => name);
  const restarted = status
    .filter(({ restarts }) => restarts > 0)
    .map(({ name, restarts }) => [name, restarts] as const);
  const { edges } = parts.traffic;
  const connections = edges.reduce((sum, edge) => sum + edge.connections, 0);
  return {
    ok: problem === undefined,
    problem,
    disabled: disabled.length > 0 ? disabled : undefined,
    restarts: restarted.length > 0 ? Object.fromEntries(restarted) : undefined,
    edges: edges.length > 0 ? { processes: edges.length, connections } : undefined,
  };
}
