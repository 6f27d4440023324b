// The public types as a table by name, with what is inherited or made from a table of values written out.
import { readdirSync } from 'node:fs';
import type { ESTree } from 'vite';
import { FROM_TABLE, parse, type Parsed, rowsOf, ROADS, SDK } from './reference.ts';
import { memberOfTable } from './tables.ts';

const RULES = 'packages/game/rules/src';
const KIT = 'packages/game/testing/src';

export interface Declared<Node = ESTree.Declaration> {
  node: Node;
  file: Parsed;
  comment: string;
}

export type NamedType = ESTree.TSInterfaceDeclaration | ESTree.TSTypeAliasDeclaration;

/** What a script has in place of TypeScript's. */
const LUA_OWN = `
/** What a route is given. It has no cookies, tokens or invite. */
export interface Request {
  method: string;
  url: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  text(): string;
  json(): unknown;
}
export interface AbortSignal {
  aborted: boolean;
}
export interface Portalspace {
  /** Stands for \`nil\` in a table, as in \`entity.set({ glow = portalspace.none })\`. */
  none: unknown;
  /** Marks a table as a list, so that it leaves the script as one even while it is empty. */
  list(items?: unknown[]): unknown[];
  /** What a route returns to choose its status or content type. */
  response(body?: string, options?: { status?: number; type?: string }): unknown;
  /** Gives a plugin its types. Return the result from the file. */
  definePlugin(plugin: Plugin): Plugin;
}`;

const rulesIndex = parse(`${RULES}/index.ts`).source;
const sdkIndex = parse(`${SDK}/index.ts`).source;
const files = {
  sdk: [...readdirSync(SDK).map((name) => `${SDK}/${name}`), ROADS].map((path) => parse(path)),
  rules: Array.from(rulesIndex.matchAll(/^(?:export .*|}) from '\.\/(.*)'/gm), ([, path]) => parse(`${RULES}/${path}`)),
  kit: [
    ...['types', 'player-types', 'scripts/types'].map((name) => parse(`${KIT}/${name}.ts`)),
    parse('packages/worlds/catalog/src/entry.ts'),
  ],
  own: [parse('own.ts', LUA_OWN)],
};

const declaredIn = (parsed: Parsed[]): Declared[] =>
  parsed.flatMap((file) =>
    file.exported.map(({ declaration, statement }) => ({
      node: declaration,
      file,
      comment: file.commentOn(statement),
    })),
  );

/** An interface that is made from a table of values is parsed again, with the table's rows as its members. */
function writtenOut(declared: Declared<NamedType>): Declared<NamedType> {
  const { node, file, comment } = declared;
  if (node.type !== 'TSInterfaceDeclaration') return declared;
  const head = file.source.slice(node.start, node.body.start);
  const [inherited, table] = FROM_TABLE.exec(head) ?? [];
  if (!inherited) return declared;
  const rows = rowsOf(file, table).map(([name, about]) => `/** ${about} */ ${memberOfTable(table, name)};`);
  const [again] = declaredIn([parse('table.ts', `export ${head.replace(inherited, '')} {\n${rows.join('\n')}\n}`)]);
  return { ...(again as Declared<NamedType>), comment };
}

const isNamedType = (declared: Declared): declared is Declared<NamedType> =>
  declared.node.type === 'TSInterfaceDeclaration' || declared.node.type === 'TSTypeAliasDeclaration';

export const TYPES: ReadonlyMap<string, Declared<NamedType>> = new Map(
  declaredIn(Object.values(files).flat())
    .filter(isNamedType)
    .map((declared) => [declared.node.id.name, declared]),
);

export const findType = (name: string): Declared<NamedType> | undefined =>
  TYPES.has(name) ? writtenOut(TYPES.get(name)!) : undefined;

/** The names of the types that the SDK and the rules export. */
export const PUBLIC_TYPES = [...TYPES.keys()].filter((name) =>
  new RegExp(`\\b${name}\\b(?!\\.ts)`).test(sdkIndex + rulesIndex),
);

/** The SDK's functions that scripts have too. */
export const SDK_FUNCTIONS = declaredIn(files.sdk).filter(
  (declared): declared is Declared<ESTree.Function> =>
    declared.node.type === 'FunctionDeclaration' && declared.node.id!.name !== 'definePlugin',
);

/** The rules' keys, each as its name, `Service` or `Event`, and the name of its type. */
export const RULE_KEYS = files.rules.flatMap(({ source }) =>
  Array.from(source.matchAll(/^export const (\w+) = define(\w+)<(\w+)>/gm), ([, name, kind, type]) => ({
    name,
    kind,
    type,
  })),
);
