const plain = new Intl.NumberFormat(undefined, { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 3 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export const formatCount = (count: number): string => plain.format(count);
export const formatMs = (ms: number): string => `${short.format(Math.round(ms * 100) / 100)} ms`;
export const formatClock = (atMs: number): string => clock.format(atMs);

export const formatRate = (bytes: number): string =>
  bytes < 1e6 ? `${short.format(Math.round(bytes / 100) / 10)} kB/s` : `${short.format(bytes / 1e6)} MB/s`;

export function formatSpan(seconds: number): string {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  if (seconds < 2 * 3600) return `${Math.round(seconds / 60)} min`;
  return seconds < 2 * 86_400 ? `${Math.round(seconds / 3600)} hours` : `${Math.round(seconds / 86_400)} days`;
}
