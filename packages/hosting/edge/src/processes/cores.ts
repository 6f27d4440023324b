import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** A quota of `max` or −1 is none. */
const coresOf = (quota: string, period: string): number =>
  Number(quota) > 0 && Number(period) > 0 ? Number(quota) / Number(period) : Infinity;

/** The cores' worth of time that Linux control groups allow this process. Node 20 does not look at them. */
export function quotaOfCores(root = '/'): number {
  const groups = join(root, 'sys/fs/cgroup');
  let cores = coresOf(read(join(groups, 'cpu/cpu.cfs_quota_us')), read(join(groups, 'cpu/cpu.cfs_period_us')));
  for (let group = /^0::(\/.*)$/m.exec(read(join(root, 'proc/self/cgroup')))?.[1] ?? '/'; ; group = dirname(group)) {
    const [quota, period] = read(join(groups, group, 'cpu.max')).split(' ');
    cores = Math.min(cores, coresOf(quota, period));
    if (group === '/') return cores;
  }
}

/** Whole cores beyond the one that the server's own thread needs. */
export const countSpareCores = (): number =>
  Math.max(0, Math.floor(Math.min(availableParallelism(), quotaOfCores())) - 1);
