import { type HostedLand, hostLand } from '@portalspace/land/host';
import type { Place } from '@portalspace/space';
import type { EntryOf } from '../entry.ts';
import type { OpenedWorld } from './opened.ts';

export const worldOfLand = (land: HostedLand, start: Place | undefined): OpenedWorld => ({
  ...land,
  name: '',
  places: new Map(),
  findSpawn: () => Promise.resolve(start),
  close: () => Promise.resolve(),
});

export const openFlat = ({ type, sea }: EntryOf<'flat'>): OpenedWorld =>
  worldOfLand(hostLand({ type, sea }), { x: 0, y: 0 });
