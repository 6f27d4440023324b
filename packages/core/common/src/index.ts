export { formatId, parseId } from './hex-ids.ts';
export type { Logger } from './logger.ts';
export { isTypoOf, nearest, nearestNames } from './nearest.ts';
export type { Probe } from './probe.ts';
export { Refusal } from './refusal.ts';
export type { Result } from './result.ts';
export { decodeText, oneLine, encodingOf } from './text.ts';
export { isWorldId } from './world-id.ts';
