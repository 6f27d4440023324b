import { ASSETS_PATH } from '@portalspace/protocol';
import { fastify } from 'fastify';
import type { ModelFinder } from '../assets/plugin-models.ts';
import { registerAssetRoutes, type ServedLibrary } from '../assets/routes.ts';
import { WITHOUT_SCHEMAS } from '../serve/without-schemas.ts';
import type { HostCalls } from './calls.ts';

/** All that a picture of one world may need. */
export interface Assets {
  libraries: ServedLibrary[];
  findModel: ModelFinder;
}

/** Fewer than the routes let one client have open. */
const LANES = 4;

/** The server's own routes for assets, with no socket and no admission. They keep the images that they have made. */
export function createAssetReader(current: () => Assets | undefined): HostCalls['fetch'] {
  const app = fastify(WITHOUT_SCHEMAS);
  registerAssetRoutes(
    app,
    (wanted) => current()?.libraries.find(({ revision }) => revision === wanted),
    (revision) => current()?.findModel(revision),
    () => ({ client: 'pictures', address: undefined }),
  );
  const lanes: Promise<unknown>[] = Array.from({ length: LANES }, () => Promise.resolve());
  return async (path) => {
    const answered = lanes.shift()!.then(() => app.inject(path.slice(`/${ASSETS_PATH}`.length)));
    lanes.push(answered.catch(() => {}));
    const { statusCode, rawPayload } = await answered;
    return { status: statusCode, body: new Uint8Array(rawPayload) };
  };
}
