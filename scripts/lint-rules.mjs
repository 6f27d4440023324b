// Rules that oxlint lacks.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} RuleContext
 * @property {string} filename
 * @property {Record<string, string[]>[]} options
 * @property {(problem: { node: unknown, message: string }) => void} report
 */

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @type {(folder: string) => string[]} */
const inside = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

/** Each package's folder, by its name. */
const FOLDERS = new Map(
  ['protocol', ...inside('apps'), ...inside('packages').flatMap(inside)]
    .filter((folder) => existsSync(join(ROOT, folder, 'package.json')))
    .map((folder) => [JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')).name, folder]),
);

/** @type {(path: string) => string | undefined} */
const folderOf = (path) =>
  [...FOLDERS.values()].find((folder) => relative(ROOT, path).replaceAll('\\', '/').startsWith(`${folder}/`));

/**
 * What the options may call a package: `game/loader`, and then its group, `game`.
 * @type {(folder: string) => string[]}
 */
function namesOf(folder) {
  const name = folder.replace(/^packages\//, '');
  return [name, name.split('/')[0]];
}

/** Its option lists, for each group or package, the groups and packages that it may import. */
const importDirection = {
  meta: { schema: [{ type: 'object' }] },
  /** @param {RuleContext} context */
  create(context) {
    const own = folderOf(context.filename);
    if (!own) return {};
    const [table] = context.options;
    const allowed = namesOf(own).flatMap((name) => (table[name] ? [table[name]] : []))[0] ?? [];
    /** @param {{ source?: { value?: unknown } | null }} node */
    function check(node) {
      const specifier = node.source?.value;
      if (typeof specifier !== 'string') return;
      const isPath = specifier.startsWith('.');
      const other = isPath
        ? folderOf(resolve(dirname(context.filename), specifier))
        : FOLDERS.get(specifier.split('/').slice(0, 2).join('/'));
      if (!other || other === own) return;
      if (isPath) context.report({ node, message: 'Import another package through its entry point.' });
      else if (!namesOf(other).some((name) => allowed.includes(name)))
        context.report({ node, message: `${own} may not import ${other}: see docs/architecture.md.` });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const noExponent = {
  /** @param {RuleContext} context */
  create(context) {
    /** @param {{ operator: string }} node */
    function check(node) {
      if (node.operator.startsWith('**'))
        context.report({
          node,
          message: 'Engines round ** differently. Multiply, or use pow from @portalspace/space.',
        });
    }
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

const INEXACT =
  /^(?:Math\.(?:a?(?:sin|cos|tan)h?|atan2|expm?1?|log(?:2|10|1p)?|pow|cbrt|hypot|random)|(?:Date|performance)\.now)$/;

const deterministic = {
  /** @param {RuleContext} context */
  create(context) {
    /** @param {{ object: { name?: string }, property: { name?: string } }} node */
    function check(node) {
      const name = `${node.object.name}.${node.property.name}`;
      if (INEXACT.test(name))
        context.report({
          node,
          message: `${name} differs between machines. Use the maths of @portalspace/space, or take it as an argument.`,
        });
    }
    return { MemberExpression: check };
  },
};

export default {
  meta: { name: 'portalspace' },
  rules: { 'import-direction': importDirection, 'no-exponent': noExponent, deterministic },
};
