import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import { DatError, type DatKind, recordTypeOf, writeRecord } from '@portalspace/dat';
import { landblockOfCell, type Records, type RecordSource } from '@portalspace/dats';
import { decodeTexture } from '@portalspace/dats/node';
import {
  ASSET_FORMAT,
  BATCH_BYTES_MAX,
  BATCH_IMAGES_MAX,
  BATCH_RECORDS_MAX,
  encodeAnswers,
  encodeModelFile,
  type ImageAnswer,
  MODEL_FILES,
  modelFilePath,
  parseImagesQuery,
  parseRecordsQuery,
  type RecordAnswer,
} from '@portalspace/protocol';
import type { ChunkKey, WorldFiles } from '@portalspace/space';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Destination } from '../forward/destination.ts';
import { createImageStore, type ImageSource } from './image-store.ts';
import { createModelPacker, imagesOfModel, type ModelFinder } from './plugin-models.ts';
import { createFilePacker } from './packed-files.ts';
import { createOpenLimit, type Identify } from './shares.ts';

export interface ServedRecords {
  bytes: RecordSource;
  records: Records;
  /** The same with builders' edits. */
  built?: { records: Records; revisionOf(landblock: ChunkKey): string };
}

export interface ServedLibrary {
  /** Safe in a URL, and different whenever any record or file is. */
  revision: string;
  dats?: ServedRecords;
  files?: WorldFiles & { lacksEdits?(name: string): boolean };
}

export type LibraryFinder = (revision: string) => ServedLibrary | undefined;

type AssetRequest = FastifyRequest<{ Querystring: Record<string, unknown>; Params: { revision: string } }>;

const RECORDS_USAGE = `Give dat=portal or dat=cell, and ids= up to ${BATCH_RECORDS_MAX} ids such as 0a00ffff, with commas.`;
const IMAGES_USAGE = `Give keys= up to ${BATCH_IMAGES_MAX} image keys such as 0500000a-64, with commas.`;
const FILE_USAGE = "Give name= the name of one of the world's files.";
const FOR_GOOD = 'private, max-age=31536000, immutable';

const compress = promisify(gzip);

/** Kinds of record that no client reads, such as fonts and game tables, are not given out. */
async function readRecord({ bytes, records }: ServedRecords, dat: DatKind, id: number): Promise<RecordAnswer> {
  const type = recordTypeOf(dat, id);
  if (!type) return null;
  try {
    return (await bytes.read(dat, id)) ?? null;
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    records.report(type, id, `is damaged: ${error.message}`);
    return error.message;
  }
}

export async function readEdited(library: ServedRecords, dat: DatKind, id: number): Promise<RecordAnswer> {
  const edited = dat === 'cell' ? await library.built?.records.find('LandBlock', id) : undefined;
  return edited?.ok ? writeRecord('LandBlock', edited.value) : readRecord(library, dat, id);
}

function sizeOf(answer: RecordAnswer | ImageAnswer): number {
  if (answer === null) return 0;
  return typeof answer === 'string' || answer instanceof Uint8Array ? answer.length : answer.bytes.length;
}

/** One item at a time, so that players take turns and one who has left costs no more. */
async function answerBatch<Item>(
  reply: FastifyReply,
  items: readonly Item[],
  answerOne: (item: Item) => Promise<RecordAnswer | ImageAnswer>,
): Promise<Uint8Array> {
  const answers: (RecordAnswer | ImageAnswer)[] = [];
  let bytes = 0;
  for (const item of items) {
    const answer = await answerOne(item);
    answers.push(answer);
    bytes += sizeOf(answer);
    if (bytes >= BATCH_BYTES_MAX || reply.raw.destroyed) break;
  }
  return encodeAnswers(answers);
}

function sendForGood(reply: FastifyReply, body: Uint8Array, type = 'application/vnd.msgpack'): FastifyReply {
  return reply.type(type).header('cache-control', FOR_GOOD).send(body);
}

export function acceptsGzip({ headers }: FastifyRequest): boolean {
  return negotiate(headers['accept-encoding'] ?? '', ['gzip']) !== null;
}

export function imagesOfLibrary({ revision, dats, files }: ServedLibrary): ImageSource {
  return {
    revision,
    async decode(request) {
      if (dats) return decodeTexture(dats.records, request.textureId, request);
      const image = await files?.decodeImage?.(request.textureId);
      return image && { ...image, indexed: false };
    },
  };
}

/** Serves each library's records, files and images, and each plugin's model, under `/<revision>/`. It does not ask who may have them. */
export function registerAssetRoutes(
  app: FastifyInstance,
  findLibrary: LibraryFinder,
  findModel: ModelFinder,
  identify: Identify,
): void {
  const packModel = createModelPacker(compress);
  const packFile = createFilePacker(compress);
  const imageOf = createImageStore();
  const admit = createOpenLimit(identify);
  /** A cluster's home node has builders' edits before the others do. */
  function optionsWith(lacksEdits: (library: ServedLibrary, query: AssetRequest['query']) => boolean): {
    preHandler: typeof admit;
    config: { at: (request: FastifyRequest) => Destination };
  } {
    function at(request: FastifyRequest): Destination {
      const { params, query } = request as AssetRequest;
      const library = findLibrary(params.revision);
      if (library) return lacksEdits(library, query) ? 'home' : 'here';
      return findModel(params.revision)?.catch(() => {}) ? 'here' : 'anywhere';
    }
    return { preHandler: admit, config: { at } };
  }
  const options = optionsWith(() => false);
  const fileOptions = optionsWith(
    (library, { name }) => typeof name === 'string' && !!library.files?.lacksEdits?.(name),
  );
  const recordsOptions = optionsWith(({ dats }, query) => {
    const { ids = [], revision } = parseRecordsQuery(query) ?? {};
    return revision !== undefined && ids.some((id) => dats?.built?.revisionOf(landblockOfCell(id)) !== revision);
  });

  async function sendImages(request: AssetRequest, reply: FastifyReply, source: ImageSource): Promise<FastifyReply> {
    const wanted = parseImagesQuery(request.query);
    if (!wanted) return reply.code(400).send(IMAGES_USAGE);
    return sendForGood(reply, await answerBatch(reply, wanted, (image) => imageOf(source, image)));
  }

  app.get(`/:revision/${ASSET_FORMAT}/records`, recordsOptions, async (request: AssetRequest, reply) => {
    const library = findLibrary(request.params.revision)?.dats;
    if (!library) return reply.callNotFound();
    const batch = parseRecordsQuery(request.query);
    if (!batch) return reply.code(400).send(RECORDS_USAGE);
    const { dat, ids, revision } = batch;
    let isCurrent = true;
    const body = await answerBatch(reply, ids, (id) => {
      if (revision === undefined) return readRecord(library, dat, id);
      isCurrent &&= library.built?.revisionOf(landblockOfCell(id)) === revision;
      return readEdited(library, dat, id);
    });
    if (!isCurrent) return reply.type('application/vnd.msgpack').header('cache-control', 'no-store').send(body);
    void reply.header('vary', 'accept-encoding');
    if (!acceptsGzip(request)) return sendForGood(reply, body);
    const compressed = await compress(body);
    return sendForGood(reply.header('content-encoding', 'gzip'), compressed);
  });

  app.get(`/:revision/${ASSET_FORMAT}/file`, fileOptions, async (request: AssetRequest, reply) => {
    const [{ revision }, { name }] = [request.params, request.query];
    const files = findLibrary(revision)?.files;
    if (!files) return reply.callNotFound();
    if (typeof name !== 'string') return reply.code(400).send(FILE_USAGE);
    const isPacked = acceptsGzip(request);
    const body = await (isPacked ? packFile(revision, files, name) : files.read(name));
    if (!body) return reply.code(204).header('cache-control', FOR_GOOD).send();
    if (isPacked) void reply.header('content-encoding', 'gzip');
    return sendForGood(reply.header('vary', 'accept-encoding'), body, 'application/octet-stream');
  });

  app.get(`/:revision/${ASSET_FORMAT}/images`, options, async (request: AssetRequest, reply) => {
    const { revision } = request.params;
    const library = findLibrary(revision);
    if (library) return sendImages(request, reply, imagesOfLibrary(library));
    const model = await findModel(revision);
    return model ? sendImages(request, reply, imagesOfModel(revision, model)) : reply.callNotFound();
  });
  for (const file of MODEL_FILES) {
    app.get(`/:revision/${modelFilePath(file)}`, options, async (request: AssetRequest, reply) => {
      const model = await findModel(request.params.revision);
      if (!model) return reply.callNotFound();
      void reply.header('vary', 'accept-encoding');
      if (!acceptsGzip(request)) return sendForGood(reply, encodeModelFile(model[file]));
      const compressed = await packModel(model, file);
      return sendForGood(reply.header('content-encoding', 'gzip'), compressed);
    });
  }
}
