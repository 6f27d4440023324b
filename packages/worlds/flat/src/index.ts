import { createLandSource } from '@portalspace/land';
import type { WorldSource } from '@portalspace/space';

/** Bare ground at z 0, for 40,000 km each way. It needs no file and no server. `sea` is the water level. */
export const createFlatSource = ({ sea }: { sea?: number } = {}): WorldSource =>
  createLandSource({ type: 'flat', ...(sea !== undefined && { sea }) });
