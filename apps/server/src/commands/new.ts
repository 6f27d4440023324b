import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { decodeText, nearest, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { Command } from 'commander';
import { parseDocument } from 'yaml';
import { INSTALLATION_FOLDER } from '../installation.ts';
import { addAnnotations, luarcText } from '../plugins/annotations.ts';
import { jsonText, linkToInstallation } from '../project-files.ts';
import { print, slugOf } from './output.ts';
import { warnWithoutFennel } from './plugin.ts';

const EXAMPLES = join(INSTALLATION_FOLDER, 'examples');
const SETTINGS_FILE = 'portalspace.yaml';
/** What a folder has once the package has been installed in it, or a repository started. */
const HARMLESS =
  /^(?:\..*|node_modules|package(?:-lock)?\.json|.*lock(?:\.yaml)?|.*\.tgz|(?:readme|licen[cs]e)(?:\..*)?)$/i;
/** What running an example where it lies leaves behind. */
const NOT_COPIED = /^(?:data|node_modules)$|\.cart$/;
const NPM_PLACEHOLDER = /no test specified/;

interface Manifest {
  scripts?: Record<string, string>;
}

/** Each example that is a whole game. */
const listTemplates = (): string[] =>
  readdirSync(EXAMPLES).filter((name) => existsSync(join(EXAMPLES, name, SETTINGS_FILE)));

const hasFiles = (game: string, ending: string): boolean =>
  readdirSync(join(game, 'plugins'), { recursive: true, encoding: 'utf8' }).some((name) => name.endsWith(ending));

function chooseTemplate(given: string): string {
  const [names, typed] = [listTemplates(), given.toLowerCase()];
  if (names.includes(typed)) return typed;
  const guess = nearest(typed, names);
  const advice = guess ? `Did you mean "${guess}"?` : `The templates are ${names.join(', ')}.`;
  throw new Refusal(`There is no template called ${JSON.stringify(given)}. ${advice}`);
}

async function readManifest(path: string): Promise<Manifest | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(decodeText(await readFile(path))) as Manifest;
  } catch (error) {
    throw new Refusal(`${path} cannot be read: ${(error as Error).message}. Mend it, or name another folder.`);
  }
}

/** The folder's name as a title: `flag-wars` is Flag Wars. */
const titleOf = (folder: string): string =>
  basename(folder)
    .replace(/[-_\s]+/g, ' ')
    .trim()
    .replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());

async function writeGame(folder: string, template: string): Promise<void> {
  const present = existsSync(folder) ? await readdir(folder) : [];
  const inTheWay = present.find((name) => !HARMLESS.test(name));
  if (inTheWay !== undefined)
    throw new Refusal(`${folder} already holds ${inTheWay}, so it was left alone. Name a new or an empty folder.`);
  const manifest = await readManifest(join(folder, 'package.json'));
  await mkdir(folder, { recursive: true });
  const source = join(EXAMPLES, template);
  await cp(source, folder, {
    recursive: true,
    force: false,
    filter: (path) => !NOT_COPIED.test(relative(source, path)),
  });

  if (template === 'blank') {
    const settings = parseDocument(await readFile(join(source, SETTINGS_FILE), 'utf8'));
    settings.set('title', titleOf(folder) || settings.get('title'));
    await writeFile(join(folder, SETTINGS_FILE), settings.toString());
  }
  const { bin, tsconfig } = linkToInstallation(await realpath(folder));
  const own = Object.entries(manifest?.scripts ?? {}).filter(([, script]) => !NPM_PLACEHOLDER.test(script));
  const scripts = { start: `${bin} serve`, test: `${bin} plugin test`, cli: bin, ...Object.fromEntries(own) };
  const base = manifest ?? { name: slugOf(basename(folder)), private: true };
  await writeFile(join(folder, 'package.json'), jsonText({ ...base, type: 'module', scripts }));
  await writeFile(join(folder, 'tsconfig.json'), tsconfig);
  if (hasFiles(source, '.lua')) {
    await addAnnotations(join(folder, 'plugins'));
    if (!present.includes('.luarc.json')) await writeFile(join(folder, '.luarc.json'), luarcText('plugins'));
  }
  // The data folder holds players' accounts, which must never reach a repository.
  await writeFile(
    join(folder, '.gitignore'),
    `${present.includes('.gitignore') ? '\n' : ''}/data/\nnode_modules/\n*.cart\n`,
    {
      flag: 'a',
    },
  );
}

async function newGame(given: string, { template }: { template: string }): Promise<void> {
  const folder = resolve(given);
  await writeGame(folder, chooseTemplate(template)).catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal(`${folder} ${describeFileError(error)}`);
  });
  if (hasFiles(folder, '.fnl')) await warnWithoutFennel(join(folder, 'plugins'));
  const path = relative('.', folder);
  const enter = path === '' ? '' : `  cd ${/^[\w./-]+$/.test(path) ? path : `"${path}"`}\n`;
  await print(
    `Created a game in ${folder}. To play it, and to run its test:\n\n${enter}  npm start\n  npm test\n\n` +
      `Its settings are in ${SETTINGS_FILE}, and its rules in plugins. Save a plugin, and the running game changes.\n`,
  );
}

export function newCommand(): Command {
  return new Command('new')
    .description('Make a game that runs, with its test.')
    .argument('<dir>', 'a new or an empty folder')
    .option('--template <name>', 'the example to start from', 'blank')
    .addHelpText('after', () => `\nThe templates are ${listTemplates().join(', ')}.`)
    .action(newGame);
}
