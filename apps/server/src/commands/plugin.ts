import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join, parse, relative, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { findFennel } from '@portalspace/loader';
import { Command } from 'commander';
import { addAnnotations } from '../plugins/annotations.ts';
import { type Language, languageOf, scaffoldFiles } from '../plugins/scaffold.ts';
import { findTests, runTests } from '../plugins/test-runner.ts';
import { type Flags, resolveSettings, settingOptions } from '../serve/settings.ts';
import { print, warn } from './output.ts';

/** It has to do as the name of a folder, a chat command and an npm package. */
const NAME = /^[a-z][\w-]{0,31}$/i;

const shown = (path: string): string => relative('.', path) || '.';

async function writeScaffold(root: string, name: string, language: Language): Promise<void> {
  await mkdir(root, { recursive: true });
  const taken = (await readdir(root)).find((entry) => parse(entry).name.toLowerCase() === name.toLowerCase());
  if (taken) throw new Refusal(`${shown(join(root, taken))} already exists. Choose another name.`);
  if (language === 'lua') await addAnnotations(root);
  // A running server ignores a folder that starts with a dot, so it never sees half a plugin.
  const draft = join(root, `.${name}.${process.pid}`);
  await mkdir(draft);
  try {
    for (const [file, text] of Object.entries(scaffoldFiles(name, language, join(await realpath(root), name))))
      await writeFile(join(draft, file), text);
    await rename(draft, join(root, name));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export async function warnWithoutFennel(root: string): Promise<void> {
  if ((await findFennel(root)) !== undefined) return;
  warn(
    `It cannot run until Fennel's compiler is there. Download fennel.lua from https://fennel-lang.org/downloads into ${shown(root)}.`,
  );
}

async function newPlugin(name: string, flags: Flags): Promise<void> {
  if (!NAME.test(name))
    throw new Refusal(
      `${JSON.stringify(name)} cannot name a plugin. Start with a letter, and use up to 32 letters, digits, - and _, as in my-plugin.`,
    );
  const root = resolve(resolveSettings(flags, process.env).plugins);
  const language = languageOf(flags.lang as string);
  await writeScaffold(root, name, language).catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal(`The plugins folder ${root} ${describeFileError(error)}`);
  });
  const folder = shown(join(root, name));
  if (language === 'fnl') await warnWithoutFennel(root);
  await print(
    `Created ${folder}. A running server has it already: type /${name} in the chat.\n` +
      `Edit ${join(folder, language === 'ts' ? 'index.ts' : `main.${language}`)} and save to see the change. To run its test:\n\n` +
      `  npm test --prefix ${/\s/.test(folder) ? `"${folder}"` : folder}\n`,
  );
}

/** Where the test of a plugin that is one file may be. */
const testsBeside = (stem: string): string[] => ['ts', 'js', 'lua', 'fnl'].map((ending) => `${stem}.test.${ending}`);

async function testPlugins(given: string[], flags: Flags): Promise<void> {
  const root = resolve(resolveSettings(flags, process.env).plugins);
  const files = (given.length > 0 ? given : [root]).flatMap((text) => {
    const path = [resolve(text), resolve(root, text), ...testsBeside(resolve(root, text))].find((candidate) =>
      existsSync(candidate),
    );
    if (path === undefined) throw new Refusal(`There is no file, folder or plugin called ${text}.`);
    const found = findTests(path);
    if (found.length === 0)
      throw new Refusal(`${path} holds no tests. Their names end in .test.ts, .test.lua or .test.fnl.`);
    return found;
  });
  process.exitCode = await runTests(files);
}

export function pluginCommand(): Command {
  const create = new Command('new')
    .description('make a working plugin with its test')
    .argument('<name>')
    .option('--lang <language>', 'ts, lua or fennel', 'ts');
  const test = new Command('test')
    .description("run plugins' tests")
    .argument('[which...]', "plugins' names, folders or test files (default: the plugins folder)");
  for (const command of [create, test]) for (const option of settingOptions(['plugins'])) command.addOption(option);
  return new Command('plugin')
    .description('Start a plugin, and test it.')
    .addCommand(create.action(newPlugin))
    .addCommand(test.action(testPlugins));
}
