// A plugin for a browser's worker, which has nothing of Node's.
import { isBuiltin } from 'node:module';
import type { Plugin as BuildPlugin } from 'esbuild';
import { bundle, type Entry, SDK_NAME } from './compile.ts';

const GIVEN_MODULES = [SDK_NAME, `${SDK_NAME}/plugins`];
const NODE_GLOBALS = [
  'process',
  'Buffer',
  'setImmediate',
  '__dirname',
  '__filename',
  'import.meta.dirname',
  'import.meta.url',
];

/** The bundler replaces only true globals, so a variable of the same name is not mistaken for one. */
const markOf = (name: string): string => `node$${name.replaceAll('.', '$')}`;

/** Code that first asks whether a global exists can do without it. */
const needs = (code: string, name: string): boolean =>
  code.includes(markOf(name)) && !code.includes(`typeof ${markOf(name)}`);

/** A bundle without its libraries. The bundler heads each file's part with a comment that names it. */
const ownPartOf = (code: string): string =>
  code
    .split(/^(?=\/\/ )/m)
    .filter((part) => !/^\/\/ .*node_modules\//.test(part))
    .join('');

const refuseNode: BuildPlugin = {
  name: 'refuse-node',
  setup: (build) =>
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      const isOurs = path.startsWith(`${SDK_NAME}/`) && !GIVEN_MODULES.includes(path);
      if (pluginData || !(isOurs || isBuiltin(path))) return undefined;
      // A package may have a stand-in for browsers.
      const found = isOurs ? undefined : await build.resolve(path, { kind, resolveDir, pluginData: true });
      return found?.errors.length === 0 ? undefined : { errors: [{ text: `it imports ${path}` }] };
    }),
};

/** A module whose default export runs the plugin's top level, given `module` and `require`. Throws if it needs Node. */
export async function compileForBrowser(entry: Entry, root: string): Promise<string> {
  const { code } = await bundle(entry, root, new Map(), {
    format: 'cjs',
    platform: 'browser',
    target: 'es2023',
    supported: { 'dynamic-import': false },
    define: {
      'process.env.NODE_ENV': '"production"',
      global: 'globalThis',
      ...Object.fromEntries(NODE_GLOBALS.map((name) => [name, markOf(name)])),
    },
    plugins: [refuseNode],
  });
  // A library's check for a global does not guard the plugin's own use of it.
  const own = ownPartOf(code);
  const needed = NODE_GLOBALS.filter((name) => needs(code, name) || needs(own, name));
  if (needed.length > 0) throw new Error(`it uses ${needed.join(' and ')}`);
  return `export default function (module, require) {\nconst { exports } = module;\n${code}}\n`;
}
