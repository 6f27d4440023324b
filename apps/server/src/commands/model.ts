import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { type CompiledModel, ModelCompiler, refusalOfFileName } from '@portalspace/gltf';
import { NAMED_MOTIONS, ONLY_CLIPS, REQUIRED_BONES } from '@portalspace/space';
import { Command } from 'commander';
import { formatColumns, print, warn } from './output.ts';

const INDEX_FILES = ['index.ts', 'index.js', 'index.mts', 'index.mjs'];

/** The nearest folder around a file that looks like a plugin's, or else the one that the file is in. */
function pluginFolderOf(path: string): string {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (basename(folder) === 'plugins' || INDEX_FILES.some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(path);
}

async function compile(file: string): Promise<CompiledModel> {
  const refuse = (cause: string): never => {
    throw new Refusal(`The model ${file} cannot be used: ${cause.replace(/\.?$/, '.')}`);
  };
  const refusal = refusalOfFileName(file);
  if (refusal) refuse(refusal);
  const path = resolve(file);
  const compiling = new ModelCompiler().compile({ folder: pluginFolderOf(path), path });
  return (await compiling.catch(({ message }: Error) => refuse(message))).model;
}

/** A name comes from the file, and may hold anything. */
const printable = (name: string): string => name.replace(/\p{Cc}/gu, '\ufffd');
const section = (title: string, lines: string[]): string =>
  `\n${title}\n${(lines.length > 0 ? lines : ['none']).map((line) => `  ${line}\n`).join('')}`;

/** Each is a title and its lines. */
function describeFigure({
  model,
  summary: { expressions, vrm },
  nodes,
  missingBones,
}: CompiledModel): [string, string[]][] {
  const rowsOf = (rows: object): string[] =>
    Object.entries(rows).flatMap(([key, value]) =>
      value === undefined ? [] : `${key.padEnd(27)}${printable(String(value))}`,
    );
  const bones = Object.entries(model.figure?.humanoid?.bones ?? {}).map(([bone, part]) => [bone, nodes[part].name]);
  const lack = missingBones.length > 0 ? `it lacks ${missingBones.join(', ')}` : 'it does not stand upright';
  const sections: [string, string[] | false | undefined][] = [
    [
      'Human bones',
      bones.length > 0
        ? rowsOf(Object.fromEntries(bones))
        : missingBones.length < REQUIRED_BONES.length && [`not a humanoid: ${lack}`],
    ],
    ['Expressions', expressions?.map(printable)],
    ['VRM', vrm && rowsOf({ ...vrm, springJoints: model.figure?.springs?.length ?? 0 })],
  ];
  return sections.flatMap(([title, lines]) => (lines ? [[title, lines]] : []));
}

function describe(compiled: CompiledModel): string {
  const { summary, nodes, collision, images } = compiled;
  const { triangles, clips, motions } = summary;
  const tree = (parent: number): string[] =>
    nodes.flatMap((node, index) =>
      node.parent === parent
        ? [printable(node.name) + (node.hidden ? ' (hidden)' : ''), ...tree(index).map((line) => `  ${line}`)]
        : [],
    );
  const spans = [0, 1, 2].map((axis) => {
    const along = collision.filter((_, at) => at % 3 === axis).toSorted();
    return (along.at(-1)! - along[0]).toFixed(2);
  });
  const played = NAMED_MOTIONS.flatMap((motion) =>
    motions[motion] ? `${motion.padEnd(8)}${printable(motions[motion])}` : [],
  );
  return [
    formatColumns([
      ['Triangles', triangles.toLocaleString('en')],
      ['Textures', String(images.length)],
      ['Size', triangles > 0 ? `${spans[0]} m wide, ${spans[1]} m deep, ${spans[2]} m high` : 'none'],
    ]),
    section('Nodes', tree(-1)),
    section('Clips', clips.map(printable)),
    section('Motions', played),
    ...describeFigure(compiled).map(([title, lines]) => section(title, lines)),
  ].join('');
}

export function modelCommand(): Command {
  const inspect = new Command('inspect')
    .description("List a model's nodes and clips, and the clip that each motion plays, or say why it cannot be used.")
    .argument('<file>', 'a .glb, .gltf, .vrm, .vrma or .blend file')
    .option('--json', 'print { triangles, nodes, clips, motions }')
    .action(async (file: string, { json }: { json?: boolean }) => {
      const compiled = await compile(file);
      if (compiled.summary.triangles === 0) warn(`This file cannot be a model: ${ONLY_CLIPS}.`);
      for (const warning of compiled.warnings) warn(`The model ${printable(warning)}.`);
      await print(json ? `${JSON.stringify(compiled.summary, undefined, 2)}\n` : describe(compiled));
    });
  return new Command('model').description("Work with plugins' models.").addCommand(inspect);
}
