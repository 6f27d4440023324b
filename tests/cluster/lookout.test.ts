import { BrokerBus } from '@portalspace/cluster';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Lookout } from '../../packages/hosting/cluster/src/nodes/lookout.ts';
import { Members } from '../../packages/hosting/cluster/src/nodes/members.ts';

const log = { debug() {}, info() {}, warn() {}, error() {} };

/** A node that serves and renews its leases, over a broker that carries nothing. */
function addNode(rows: Map<string, string>, id: string) {
  const leases = {
    node: id,
    announce: async (about: string) => void rows.set(id, about),
    survey: async () => ({ nodes: Array.from(rows, ([node, about]) => ({ id: node, about })), leases: [] }),
  };
  const bus = new BrokerBus(id, { isConnected: true, packetBytesMax: 65_536, post() {}, onPacket() {} }, log);
  const members = new Members({ leases, bus, name: id, release: 0, log });
  const [lookout, partings] = [new Lookout(members, bus, log), new Set()];
  members.onSurvey(() => partings.add(lookout.look()));
  void members.announce({ stage: 'serving' });
  return { members, partings };
}

test.each([
  ['leaves if it cannot hear an eldest that runs', false],
  ["stays if the eldest's main thread hangs", true],
])('a node %s', async (_, hangs) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const rows = new Map<string, string>();
  const [eldest, younger] = ['eldest', 'younger'].map((id) => addNode(rows, id));
  await vi.advanceTimersByTimeAsync(1000);
  if (hangs) eldest.members.stop();
  await vi.advanceTimersByTimeAsync(14_000);
  expect([eldest.partings.has('cut_off'), younger.partings.has('cut_off')]).toEqual([false, !hangs]);
});
