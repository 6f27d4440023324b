// Makes docs/api.md from the public types and their comments.
import { readFileSync } from 'node:fs';
import { type ESTree, parseSync } from 'vite';
import { memberOfTable } from './tables.ts';

export const SDK = 'packages/core/sdk/src';
/** The SDK passes on some of its types. */
export const ROADS = 'packages/core/space/src/roads.ts';
/** In reading order. A test checks that every public type is in one of these files. */
const CHAPTERS: Record<string, string[]> = {
  Plugins: [`${SDK}/plugin.ts`, `${SDK}/keys.ts`, `${SDK}/fields.ts`],
  Events: [`${SDK}/events.ts`],
  Entities: [`${SDK}/entities.ts`, `${SDK}/spawning.ts`, `${SDK}/players.ts`, `${SDK}/traits.ts`, `${SDK}/values.ts`],
  'Animation and outfits': [`${SDK}/animation.ts`, `${SDK}/outfits.ts`],
  'Bodies and vehicles': [`${SDK}/bodies.ts`, `${SDK}/vehicles.ts`],
  'Commands and keys': [`${SDK}/input.ts`],
  'What players see': [`${SDK}/ui.ts`, `${SDK}/view.ts`, `${SDK}/chat.ts`, `${SDK}/map.ts`],
  'The world': [`${SDK}/world.ts`, `${SDK}/pictures.ts`, `${SDK}/space.ts`, `${SDK}/worlds.ts`],
  'Land, roads and buildings': [`${SDK}/land.ts`, `${SDK}/streets.ts`, ROADS, `${SDK}/buildings.ts`],
  'Storage, files and routes': [`${SDK}/storage.ts`, `${SDK}/outside.ts`, `${SDK}/ink.ts`],
  '`portalspace/testing`': [
    'packages/game/testing/src/types.ts',
    'packages/game/testing/src/player-types.ts',
    'apps/package/src/testing.ts',
  ],
};

const INTRODUCTION = `# API reference

\`npm run docs\` generates this page from the types. [Plugins](plugins.md) explains how the parts fit together, and
[the tutorial](tutorial.md) uses them. Bots have [a page of their own](bots.md).
`;

/** The end of the head of an interface whose members are the rows of a table. */
export const FROM_TABLE = /(?: extends|,) Given\w+<typeof (\w+).*/;

const oneLine = (text: string): string =>
  text
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/\( /g, '(')
    .replace(/, \)/g, ')')
    .replace(/; }/g, ' }')
    .replace(/;$/, '')
    .trim();
const asCode = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);

export interface Parsed {
  source: string;
  /** What the file exports, each with its whole statement. */
  exported: { declaration: ESTree.Declaration; statement: ESTree.Span }[];
  variables: ESTree.VariableDeclarator[];
  commentOn(node: ESTree.Span): string;
}

export function parse(path: string, source = readFileSync(path, 'utf8')): Parsed {
  const { program, comments } = parseSync(path, source);
  return {
    source,
    exported: program.body.flatMap((statement) =>
      statement.type === 'ExportNamedDeclaration' && statement.declaration
        ? { declaration: statement.declaration, statement }
        : [],
    ),
    variables: program.body
      .map((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement))
      .flatMap((node) => (node?.type === 'VariableDeclaration' ? node.declarations : [])),
    commentOn({ start }) {
      const comment = comments.findLast(({ end }) => end <= start);
      if (!comment?.value.startsWith('*') || source.slice(comment.end, start).trim() !== '') return '';
      return oneLine(comment.value.replace(/^\s*\*/gm, ''));
    },
  };
}

/** The name and the comment of each row of a table, and of those that are spread into it. It is in the file, or with the traits. */
export function rowsOf(file: Parsed, table: string): [name: string, comment: string][] {
  const init = file.variables.find(({ id }) => id.type === 'Identifier' && id.name === table)?.init;
  if (!init) return rowsOf(parse(`${SDK}/traits.ts`), table);
  const textOf = ({ start, end }: ESTree.Span): string => file.source.slice(start, end);
  return (init as ESTree.ObjectExpression).properties.flatMap((row) =>
    row.type === 'SpreadElement' ? rowsOf(file, textOf(row.argument)) : [[textOf(row.key), file.commentOn(row)]],
  );
}

function describeFile(path: string): string[] {
  const file = parse(path);
  const { source, exported, commentOn } = file;
  const isPublic = (name: string): boolean =>
    !path.startsWith('packages/core') ||
    new RegExp(`\\b${name}\\b(?!\\.ts)`).test(readFileSync(`${SDK}/index.ts`, 'utf8'));

  function detailsOf(node: ESTree.Declaration): [name: string, ...paragraphs: string[]] | undefined {
    const fenced = (end: number): string => `\`\`\`typescript\n${source.slice(node.start, end).trim()}\n\`\`\``;
    if (node.type === 'TSTypeAliasDeclaration') return [node.id.name, fenced(node.end)];
    if (node.type === 'FunctionDeclaration') return [node.id!.name, fenced(node.body!.start)];
    if (node.type !== 'TSInterfaceDeclaration') return undefined;
    const declared = oneLine(source.slice(node.id.start, node.body.start));
    const [inherited = '', from] = FROM_TABLE.exec(declared) ?? [];
    const head = declared.replace(inherited, '');
    const members = from
      ? rowsOf(file, from).map(([name, comment]) => [memberOfTable(from, name), comment])
      : node.body.body.map((member) => [oneLine(source.slice(member.start, member.end)), commentOn(member)]);
    const items = members.map(([member, comment]) => `- ${asCode(member)}${comment && `: ${comment}`}`);
    return [node.id.name, head === node.id.name ? '' : asCode(head), items.join('\n')];
  }

  return exported.flatMap(({ declaration, statement }) => {
    const [name, ...paragraphs] = detailsOf(declaration) ?? [];
    return name === undefined || !isPublic(name)
      ? []
      : [`### ${name}`, commentOn(statement), ...paragraphs].filter(Boolean);
  });
}

export function apiReference(): string {
  const chapters = Object.entries(CHAPTERS).map(([title, files]) => [`## ${title}`, ...files.flatMap(describeFile)]);
  const index = chapters.map(([title, ...paragraphs]) => {
    const names = paragraphs.filter((text) => text.startsWith('### ')).map((text) => text.slice(4));
    return `| ${title.slice(3)} | ${names.map((name) => `[${name}](#${name.toLowerCase()})`).join(', ')} |`;
  });
  return `${[INTRODUCTION + ['', '| Topic | Names |', '|---|---|', ...index].join('\n'), ...chapters.flat()].join('\n\n')}\n`;
}
