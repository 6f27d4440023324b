// What ties a user's folder to this installation, so that npm scripts and editors find it with nothing else to install.
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { INSTALLATION_FOLDER, PUBLIC_MODULES } from './installation.ts';

export const jsonText = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** Whether Node, looking upwards from `folder`, finds the package at `target`. A checkout or a global install is not found. */
function finds(folder: string, name: string, target: string): boolean {
  const candidate = join(folder, 'node_modules', name);
  if (existsSync(candidate)) return realpathSync(candidate) === realpathSync(target);
  return dirname(folder) !== folder && finds(dirname(folder), name, target);
}

/** `folder` has no symbolic link on the way. `bin` is how an npm script there runs `portalspace`. */
export function linkToInstallation(folder: string): { bin: string; tsconfig: string } {
  const pathTo = (target: string): string => relative(folder, target).replaceAll('\\', '/');
  const isInstalled = finds(folder, 'portalspace', INSTALLATION_FOLDER);
  const nodeTypes = dirname(createRequire(import.meta.url).resolve('@types/node/package.json'));
  const paths = Object.fromEntries(Array.from(PUBLIC_MODULES, ([module, { types }]) => [module, [pathTo(types)]]));
  return {
    bin: isInstalled ? 'portalspace' : `node "${pathTo(join(INSTALLATION_FOLDER, 'bin/portalspace.mjs'))}"`,
    tsconfig: jsonText({
      compilerOptions: {
        target: 'es2023',
        lib: ['es2023'],
        module: 'esnext',
        moduleResolution: 'bundler',
        types: ['node'],
        strict: true,
        noEmit: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
        ...(!isInstalled && { paths }),
        ...(!finds(folder, '@types/node', nodeTypes) && { typeRoots: [pathTo(dirname(nodeTypes))] }),
      },
    }),
  };
}
