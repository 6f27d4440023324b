// Makes docs/api.md from the public types and their comments.
import { readFileSync } from 'node:fs';
import { type ESTree, parseSync } from 'vite';

const SDK = 'packages/core/sdk/src';
/** In reading order. A test checks that every public type is in one of these files. */
const CHAPTERS: Record<string, string[]> = {
  Plugins: [`${SDK}/plugin.ts`, `${SDK}/keys.ts`, `${SDK}/fields.ts`],
  Events: [`${SDK}/events.ts`],
  Entities: [`${SDK}/entities.ts`, `${SDK}/spawning.ts`, `${SDK}/players.ts`, `${SDK}/traits.ts`],
  'Commands and keys': [`${SDK}/input.ts`],
  'What players see': [`${SDK}/ui.ts`, `${SDK}/map.ts`],
  'The world': [`${SDK}/world.ts`, `${SDK}/space.ts`],
  'Storage, files and routes': [`${SDK}/storage.ts`, `${SDK}/outside.ts`, `${SDK}/ink.ts`],
  '`portalspace/testing`': ['types', 'player-types', 'test-world'].map(
    (name) => `packages/game/testing/src/${name}.ts`,
  ),
};

const INTRODUCTION = `# API reference

\`npm run docs\` generates this page from the types. [Plugins](plugins.md) explains how the parts fit together, and
[the tutorial](tutorial.md) uses them. Bots have [a page of their own](bots.md).
`;

const oneLine = (text: string): string =>
  text
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/\( /g, '(')
    .replace(/, \)/g, ')')
    .replace(/; }/g, ' }')
    .replace(/;$/, '')
    .trim();
const inCell = (text: string): string => text.replaceAll('|', '\\|');
const asCode = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);

function describeFile(path: string): string[] {
  const source = readFileSync(path, 'utf8');
  const { program, comments } = parseSync(path, source);
  const commentOn = ({ start }: ESTree.Span): string => {
    const comment = comments.findLast(({ end }) => end <= start);
    if (!comment?.value.startsWith('*') || source.slice(comment.end, start).trim() !== '') return '';
    return oneLine(comment.value.replace(/^\s*\*/gm, ''));
  };

  function detailsOf(node: ESTree.Declaration): [name: string, ...paragraphs: string[]] | undefined {
    const fenced = (end: number): string => `\`\`\`typescript\n${source.slice(node.start, end).trim()}\n\`\`\``;
    if (node.type === 'TSTypeAliasDeclaration') return [node.id.name, fenced(node.end)];
    if (node.type === 'FunctionDeclaration') return [node.id!.name, fenced(node.body!.start)];
    if (node.type !== 'TSInterfaceDeclaration') return undefined;
    const head = oneLine(source.slice(node.id.start, node.body.start));
    const rows = node.body.body.map(
      (member) =>
        `| ${inCell(asCode(oneLine(source.slice(member.start, member.end))))} | ${inCell(commentOn(member))} |`,
    );
    const table = ['| Member | Meaning |', '|---|---|', ...rows].join('\n');
    return [node.id.name, head === node.id.name ? '' : asCode(head), table];
  }

  return program.body.flatMap((statement) => {
    if (statement.type !== 'ExportNamedDeclaration' || !statement.declaration) return [];
    const [name, ...paragraphs] = detailsOf(statement.declaration) ?? [];
    return name === undefined ? [] : [`### ${name}`, commentOn(statement), ...paragraphs].filter(Boolean);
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
