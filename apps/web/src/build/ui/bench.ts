import type { HandParts } from '../hand.ts';
import type { Previews } from '../previews.ts';

export type Bench = HandParts & { previews: Previews | undefined };
