// The bin, which as it exits tells its parent what it used.
import { existsSync, readFileSync, writeSync } from 'node:fs';

const STATUS = '/proc/self/status';

process.on('exit', () => {
  const usage = process.resourceUsage();
  // On Linux, maxRSS starts from the parent's.
  if (existsSync(STATUS)) usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))?.[1]);
  writeSync(3, JSON.stringify(usage));
});
await import('../../../../bin/portalspace.mjs');
