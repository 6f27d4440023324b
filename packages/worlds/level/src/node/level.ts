import { resolve } from 'node:path';
import { signatureOf } from '@portalspace/common/node';
import { decodeModelImage } from '@portalspace/gltf';
import type { WorldFiles, WorldSource } from '@portalspace/space';
import { LAYOUT_FILE } from '../layout.ts';
import { createLevelSource } from '../source.ts';
import type { CompiledLevel } from './compiled.ts';
import { type Answer, compile, type Order } from './compiler.ts';
import { refusalOf } from './files.ts';

/** How often the files are looked at. They are read once two looks agree, since an exporter writes in many steps. */
const POLL_MS = 300;

export interface LevelOptions {
  scale?: number;
  /** Where compiled levels are kept. Without it, each start compiles. */
  cacheFolder?: string;
  onProblem?: (message: string) => void;
}

export interface Level extends Pick<CompiledLevel, 'spawn' | 'places' | 'markers' | 'plan'> {
  source: WorldSource;
  files: WorldFiles;
  revision: string;
  /** Calls back with the level that each later save makes. One that cannot be used is a problem. Returns a function that stops it. */
  watch(onChange: (level: Level) => void): () => void;
}

interface Opening extends Omit<Order, 'version'> {
  onProblem: (message: string) => void;
}

const lookAt = (signatures: Answer['signatures']): string => Array.from(signatures.keys(), signatureOf).join();
const knownOf = (signatures: Answer['signatures']): string => [...signatures.values()].join();

function watchLevel(
  opening: Opening,
  start: Answer['signatures'],
  revision: string,
  onChange: (level: Level) => void,
): () => void {
  const { onProblem, ...order } = opening;
  const stopping = new AbortController();
  let [signatures, seen, isCompiling] = [start, knownOf(start), false];

  async function look(): Promise<void> {
    const before = seen;
    seen = lookAt(signatures);
    if (isCompiling || seen !== before || seen === knownOf(signatures)) return;
    isCompiling = true;
    const { result, signatures: read } = await compile(order, stopping.signal).finally(() => (isCompiling = false));
    signatures = read;
    // If it has been saved again meanwhile, that save is what counts.
    if (stopping.signal.aborted || lookAt(read) !== knownOf(read)) return;
    if ('refusal' in result)
      return onProblem(`${refusalOf(order.file, result.refusal).message} The world keeps the level that it has.`);
    if (result.revision === revision) return;
    ({ revision } = result);
    onChange(levelOf(opening, result, read));
  }

  const timer = setInterval(() => void look().catch((error: Error) => onProblem(error.message)), POLL_MS).unref();
  return () => {
    clearInterval(timer);
    stopping.abort();
  };
}

function levelOf(
  opening: Opening,
  { level, revision }: { level: CompiledLevel; revision: string },
  signatures: Answer['signatures'],
): Level {
  const { layout, files, images, spawn, places, markers, plan, warnings } = level;
  for (const warning of warnings) opening.onProblem(`The level ${opening.file}: ${warning}`);
  const read = (name: string): Promise<Uint8Array | undefined> =>
    Promise.resolve(name === LAYOUT_FILE ? Buffer.from(JSON.stringify(layout)) : files.get(name));
  return {
    spawn,
    places,
    markers,
    plan,
    revision,
    source: createLevelSource(layout, { fetchFile: read }),
    files: {
      read,
      async decodeImage(textureId) {
        const image = images[textureId - 1];
        return image && decodeModelImage(image);
      },
      list: () => ({ names: [LAYOUT_FILE, ...files.keys()], textureIds: images.map((_, index) => index + 1) }),
    },
    watch: (onChange) => watchLevel(opening, signatures, revision, onChange),
  };
}

/** A game's tests open one level again and again. */
let latest: { key: string; answer: WeakRef<Answer> } | undefined;

/** Rejects with a `Refusal`. */
export async function openLevel(path: string, options: LevelOptions = {}): Promise<Level> {
  const { scale = 1, cacheFolder, onProblem = (): void => {} } = options;
  const order = { file: resolve(path), scale, cacheFolder };
  const key = JSON.stringify(order);
  const known = latest?.key === key ? latest.answer.deref() : undefined;
  const answer = known && lookAt(known.signatures) === knownOf(known.signatures) ? known : await compile(order);
  if ('refusal' in answer.result) throw refusalOf(order.file, answer.result.refusal);
  latest = { key, answer: new WeakRef(answer) };
  return levelOf({ ...order, onProblem }, answer.result, answer.signatures);
}
