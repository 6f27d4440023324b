import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { ClusterNode } from '../forward/node.ts';
import type { Vitals, VitalsParts } from './vitals.ts';

/** A metric that is read when Prometheus asks: one number, or one for each value of its label. */
type Reading = { name: string; help: string } & (
  | { label?: undefined; read(): number }
  | { label: string; read(): Iterable<readonly [string, number]> }
);

function readingsOf({ game, census, community: { store }, traffic }: VitalsParts): Reading[] {
  return [
    { name: 'players', help: 'Players in all worlds.', read: () => census.totals.players },
    { name: 'entities', help: 'Entities in all worlds.', read: () => census.totals.entities },
    { name: 'worlds', help: 'Open worlds and instances.', read: () => census.worlds.length },
    {
      name: 'world_players',
      help: "Players in each world. An instance's count under its template.",
      label: 'world',
      read: () => Array.from(game.all(), ({ listedId, runtime }) => [listedId, runtime.roster.size] as const),
    },
    { name: 'connections', help: 'Open WebSockets, of players and spectators.', read: () => traffic.connections },
    { name: 'edges', help: 'Edge processes.', read: () => traffic.edges.length },
    {
      name: 'edge_connections',
      help: 'The WebSockets that each edge process holds.',
      label: 'pid',
      read: () => traffic.edges.map(({ pid, connections }) => [String(pid), connections] as const),
    },
    { name: 'edge_cpu_seconds_total', help: 'CPU time of all edge processes.', read: () => traffic.edgeCpuSeconds },
    { name: 'edge_failures_total', help: 'Edge processes that died or hung.', read: () => traffic.edgeFailures },
    {
      name: 'sent_bytes_total',
      help: 'Bytes of frames and of reply bodies sent.',
      label: 'channel',
      read: () => Object.entries({ socket: traffic.socketBytesSent, http: traffic.httpBytesSent }),
    },
    { name: 'received_bytes_total', help: 'Bytes of frames received.', read: () => traffic.socketBytesReceived },
    {
      name: 'store_lag_seconds',
      help: 'How long the oldest unsaved change has waited.',
      read: () => store.health.lagSeconds,
    },
    { name: 'store_failures_total', help: 'Writes to the store that failed.', read: () => store.health.failures },
    {
      name: 'plugin_seconds_total',
      help: "Time spent in each plugin's code.",
      label: 'plugin',
      read: () => census.plugins.map(({ name, totalSeconds }) => [name, totalSeconds] as const),
    },
    {
      name: 'plugin_running',
      help: '1 for a plugin that runs, and 0 for one that has failed.',
      label: 'plugin',
      read: () => census.plugins.map(({ name, running }) => [name, Number(running)] as const),
    },
    {
      name: 'refusals_total',
      help: 'Connections, requests and lines refused.',
      label: 'code',
      read: () => traffic.refusals,
    },
  ];
}

function readingsOfNode(node: ClusterNode): Reading[] {
  const { bus, placement } = node;
  const own = (): number => placement.nodes().find(({ id }) => id === placement.self)?.load ?? 0;
  return [
    { name: 'cluster_nodes', help: 'Living nodes, as this one sees them.', read: () => placement.nodes().length },
    { name: 'node_home', help: '1 on the node that keeps the accounts.', read: () => Number(node.isHome()) },
    { name: 'node_load', help: "The share of its ticks' time that this node uses.", read: own },
    { name: 'broker_connected', help: '1 while NATS answers.', read: () => Number(bus.isConnected) },
  ];
}

function metricOf(reading: Reading): Counter | Gauge {
  const { name, help, label } = reading;
  const metric = new (name.endsWith('_total') ? Counter : Gauge)({
    name: `portalspace_${name}`,
    help,
    labelNames: label === undefined ? [] : [label],
    registers: [],
    collect(): void {
      metric.reset();
      if (reading.label === undefined) metric.inc(reading.read());
      else for (const [value, amount] of reading.read()) metric.inc({ [reading.label]: value }, amount);
    },
  });
  return metric;
}

/** They are this node's alone. In a cluster they carry its name, so that those of several can be added up. */
export function createMetrics(parts: VitalsParts & { node?: ClusterNode }, vitals: Vitals): Registry {
  const { node } = parts;
  const registry = new Registry();
  const name = node?.placement.nodes().find(({ id }) => id === node.placement.self)?.name;
  if (name !== undefined) registry.setDefaultLabels({ node: name });
  const tickSeconds = new Histogram({
    name: 'portalspace_tick_seconds',
    help: 'How long each tick took. One is due every 0.033 seconds.',
    buckets: [0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, 1],
    registers: [registry],
  });
  vitals.onTick = (tookMs) => tickSeconds.observe(tookMs / 1000);
  for (const reading of [...readingsOf(parts), ...(node ? readingsOfNode(node) : [])])
    registry.registerMetric(metricOf(reading));
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return registry;
}
