// Turns a .blend file into glTF Binary, with the Blender that is installed.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describeFileError, signatureOf } from '@portalspace/common/node';
import { cacheKeyOf, readCached, writeCached } from './cache.ts';
import { BadModel } from './limits.ts';

/** A model's compiler is itself stopped after two minutes, and must outlive Blender. */
const SECONDS_MAX = { level: 180, model: 100 };
const MAC_BLENDER = '/Applications/Blender.app/Contents/MacOS/Blender';
const OUTPUT_BYTES_MAX = 256 * 2 ** 20;

/** The exporter's options differ between versions, and those before 3.5 use a name that numpy has since dropped. */
const SCRIPT = `
import bpy, json, os, sys, numpy
if 'bool' not in vars(numpy): numpy.bool = bool
use, out = sys.argv[-2:]
images = [i for i in bpy.data.images if i.source == 'FILE' and i.users and not i.packed_file]
used = [bpy.path.abspath(i.filepath, library=i.library) for i in images]
used += [bpy.path.abspath(library.filepath) for library in bpy.data.libraries]
with open(out + '.json', 'w') as file: json.dump([os.path.normpath(path) for path in used], file)
wanted = dict(export_format='GLB', export_apply=True, export_extras=True, export_lights=True, export_cameras=True,
              export_animations=False, use_renderable=True, use_active_scene=True)
if use == 'model':
    # Applying modifiers drops shape keys.
    wanted.update(export_animations=True, export_apply=not any(mesh.shape_keys for mesh in bpy.data.meshes))
known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
bpy.ops.export_scene.gltf(filepath=out, **{name: value for name, value in wanted.items() if name in known})
`;

export interface BlendOptions {
  /** A model keeps its actions as clips. Default `level`. */
  use?: keyof typeof SECONDS_MAX;
  signal?: AbortSignal;
}

export interface Conversion {
  glb: Buffer;
  /** The images and libraries that it refers to, which may be missing. */
  paths: string[];
}

function runBlender(args: string[], { use = 'level', signal }: BlendOptions): Promise<void> {
  const program = process.env.BLENDER || (existsSync(MAC_BLENDER) ? MAC_BLENDER : 'blender');
  const options = {
    timeout: 1000 * SECONDS_MAX[use],
    killSignal: 'SIGKILL',
    maxBuffer: OUTPUT_BYTES_MAX,
    signal,
  } as const;
  return new Promise((done, fail) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) return done();
      const said =
        `${stdout}\n${stderr}`.match(/^\w*Error:.*$/gm)?.[0] ?? `it ended with ${error.signal ?? error.code}`;
      const instead = `or export the ${use} as .glb and name that file`;
      const reason =
        error.code === 'ENOENT' || error.code === 'EACCES'
          ? `a .blend file needs Blender, and "${program}" was not found. Install it, set BLENDER to its path, ${instead}`
          : error.killed
            ? `Blender was still exporting it after ${SECONDS_MAX[use]} seconds. Simplify it, ${instead}`
            : `Blender could not export it (${said.trim()}). Save it again with this version of Blender, ${instead}`;
      fail(new BadModel(reason));
    });
  });
}

/** The file's own scripts and drivers are not run. Rejects with a `BadModel`. */
export async function convertBlend(path: string, options: BlendOptions = {}): Promise<Conversion> {
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-blend-'));
  const out = join(folder, 'made.glb');
  try {
    const safely = ['--background', '--factory-startup', '--disable-autoexec', '-noaudio'];
    await runBlender(
      [...safely, resolve(path), '--python-exit-code', '1', '--python-expr', SCRIPT, '--', options.use ?? 'level', out],
      options,
    );
    if (!existsSync(out)) throw new BadModel('Blender could not read it. Save it again, or export it as .glb');
    return { glb: await readFile(out), paths: JSON.parse(await readFile(`${out}.json`, 'utf8')) as string[] };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Blender takes seconds to start, so what it made is kept for as long as the file and those that it uses stay the same. */
export async function convertBlendOnce(
  path: string,
  { cacheFolder, version, ...options }: BlendOptions & { cacheFolder: string | undefined; version: string },
): Promise<Conversion> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new BadModel(`it ${describeFileError(error)}`);
  });
  const key = cacheKeyOf({ bytes, resources: new Map() }, version + path);
  const kept =
    cacheFolder === undefined ? undefined : await readCached<Conversion & { seen: string }>(cacheFolder, key);
  if (kept && kept.seen === kept.paths.map(signatureOf).join()) return kept;
  const made = await convertBlend(path, options);
  const seen = made.paths.map(signatureOf).join();
  // A cache that cannot be written is reported with what is compiled next.
  if (cacheFolder !== undefined) await writeCached(cacheFolder, key, { ...made, seen }).catch(() => undefined);
  return made;
}
