import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^\w-]/g, '');

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```.*?^```$/gms, '');

const anchorsIn = (page: string) => [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) => anchorOf(heading));

/** The links in these Markdown files that lead to no file, or to no heading in it. */
export function brokenLinks(pages: string[]) {
  return pages.flatMap((page) => {
    const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
    return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor)) ? [] : `${page}: ${link}`;
    });
  });
}
