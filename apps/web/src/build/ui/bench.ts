import type { HandParts } from '../hand.ts';
import type { Previews } from '../previews.ts';
import type { Uploader } from '../uploading.ts';

export type Bench = HandParts & { previews: Previews | undefined; uploader: Uploader };
