// The faults, and the order in which a seed deals them out.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Relay } from '../../../../tests/support/relay.ts';
import type { Service } from '../../../../tests/support/services.ts';
import type { ClusterNode } from './node.ts';

export interface Victims {
  nodes: readonly ClusterNode[];
  /** One that owns a world with players in it, where there is one to spare. */
  node: ClusterNode;
  postgres: Service;
  nats: Service;
}

interface Harm {
  /** No two faults of one round strike the same thing. */
  strikes: 'node' | 'postgres' | 'nats';
  /** Resolves once it has been undone. */
  inflict(victims: Victims, ms: number): Promise<void>;
}

async function during(ms: number, begin: () => unknown, end: () => unknown): Promise<void> {
  await begin();
  await sleep(ms);
  await end();
}

const cutOff = (cables: Relay[], ms: number): Promise<void> =>
  during(
    ms,
    () => cables.forEach((cable) => cable.silence()),
    () => cables.forEach((cable) => cable.heal()),
  );

/** The node may have ended it first, as one that hangs. */
function signalEdge(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

const ofNode = (inflict: (node: ClusterNode, ms: number) => Promise<void>): Harm => ({
  strikes: 'node',
  inflict: ({ node }, ms) => inflict(node, ms),
});

const restart = (signal: 'SIGKILL' | 'SIGTERM'): Harm =>
  ofNode((node, ms) =>
    during(
      ms / 4,
      () => node.end(signal),
      () => node.start(),
    ),
  );

function ofService(name: string, strikes: 'postgres' | 'nats', cable: 'database' | 'broker'): Record<string, Harm> {
  const harm = (inflict: Harm['inflict']): Harm => ({ strikes, inflict });
  return {
    [`${name} killed`]: harm(({ [strikes]: service }, ms) =>
      during(
        ms,
        () => service.stop(),
        () => service.start(),
      ),
    ),
    [`${name} paused`]: harm(({ [strikes]: service }, ms) =>
      during(
        ms,
        () => service.pause(),
        () => service.resume(),
      ),
    ),
    [`${name} cut off`]: harm(({ nodes }, ms) =>
      cutOff(
        nodes.map(({ cables }) => cables[cable]),
        ms,
      ),
    ),
  };
}

export const HARMS: Record<string, Harm> = {
  'owner killed': restart('SIGKILL'),
  'owner drained': restart('SIGTERM'),
  'owner paused': ofNode((node, ms) =>
    during(
      ms,
      () => node.signal('SIGSTOP'),
      () => node.signal('SIGCONT'),
    ),
  ),
  'owner cut off': ofNode(({ cables }, ms) => cutOff([cables.database, cables.broker], ms)),
  'owner cut off from PostgreSQL': ofNode(({ cables }, ms) => cutOff([cables.database], ms)),
  'owner cut off from NATS': ofNode(({ cables }, ms) => cutOff([cables.broker], ms)),
  "owner's connections reset": ofNode(async ({ cables }) =>
    [cables.database, cables.broker].forEach((cable) => cable.drop()),
  ),
  'edge killed': ofNode(async ({ edgePid }) => signalEdge(edgePid!, 'SIGKILL')),
  'edge paused': ofNode(({ edgePid }, ms) =>
    during(
      ms,
      () => signalEdge(edgePid!, 'SIGSTOP'),
      () => signalEdge(edgePid!, 'SIGCONT'),
    ),
  ),
  ...ofService('PostgreSQL', 'postgres', 'database'),
  ...ofService('NATS', 'nats', 'broker'),
};

export interface Fault {
  harm: string;
  afterMs: number;
  forMs: number;
}

/** Faults that overlap, or else the death of one owner in a calm cluster, which is timed. */
export type Round = { pick: number } & ({ faults: Fault[] } | { isLoneDeath: true });

const LONE_DEATH_PERIOD = 5;
const OVERLAPPING_MAX = 5;
/** Either side of a lease, which lasts two seconds. */
const FAULT_MS = { min: 100, max: 3500 };
const SPREAD_MS = 1000;

export function* planRounds(count: number, nodes: number, random: () => number): Generator<Round> {
  const below = (limit: number): number => Math.floor(random() * limit);
  const names = Object.keys(HARMS);
  for (let round = 0, left = count; left > 0; round++) {
    const pick = below(1000);
    if (round % LONE_DEATH_PERIOD === 0) {
      left--;
      yield { pick, isLoneDeath: true };
      continue;
    }
    const room = { node: nodes, postgres: 1, nats: 1 };
    const faults: Fault[] = [];
    for (const size = Math.min(left, 1 + below(OVERLAPPING_MAX)); faults.length < size;) {
      const harm = names[below(names.length)];
      if (room[HARMS[harm].strikes]-- <= 0) continue;
      faults.push({ harm, afterMs: below(SPREAD_MS), forMs: FAULT_MS.min + below(FAULT_MS.max - FAULT_MS.min) });
    }
    left -= faults.length;
    yield { pick, faults };
  }
}
