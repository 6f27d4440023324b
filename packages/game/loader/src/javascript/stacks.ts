// V8's stacks, and the source maps that lead from a bundle back to its files.
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Script, StackReader } from '@portalspace/plugin-host';
import { unmarkedColumn } from './mark-loops.ts';

const MAP_MARK = 'sourceMappingURL=data:application/json;base64,';
const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+):(\d+):\d+\)?$/gm;

/** The bundle of this entry file, as it appears in a stack. */
export const bundleNameOf = (path: string): string => `${path}.js`;

/** The file and line of each frame, innermost first. */
export function framesOf(stack: unknown): { file: string; line: string }[] {
  return Array.from(typeof stack === 'string' ? stack.matchAll(FRAME) : [], ([, file, line]) => ({
    file: file.startsWith('file:') ? fileURLToPath(file) : file,
    line,
  }));
}

function placeIn(stack: string, isOwn: (file: string) => boolean): string | undefined {
  const frame = framesOf(stack).find(({ file }) => isOwn(file));
  return frame && `${basename(frame.file)}:${frame.line}`;
}

/** For a plugin that was imported. Any file in its folder counts as its own. */
export function stacksOfFolder(folder: string): StackReader {
  const isOwn = (file: string): boolean =>
    file.startsWith(folder) && !/^\.\.|node_modules/.test(relative(folder, file));
  return { toSource: (text) => text, placeIn: (stack) => placeIn(stack, isOwn), depthIn: () => -1 };
}

/**
 * Node keeps one source map for each script's name, and keeps it for good. Here each version has its own, so the
 * lines of one that still runs stay right after a bad save, and nothing is left of one that is gone.
 */
export function stacksOfScript({ path, code, files }: Script): StackReader {
  const name = bundleNameOf(path);
  let map: SourceMap | undefined;
  function locate(line: number, column: number): string | undefined {
    map ??= new SourceMap(
      JSON.parse(
        Buffer.from(code.slice(code.lastIndexOf(MAP_MARK) + MAP_MARK.length), 'base64').toString(),
      ) as SourceMapPayload,
    );
    const found = map.findEntry(line - 1, unmarkedColumn(code.split('\n', line).at(-1)!, column - 1));
    if (!('originalSource' in found)) return undefined;
    const file = resolve(dirname(name), decodeURIComponent(found.originalSource));
    return `${file}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  }
  return {
    placeIn: (stack) => placeIn(stack, (file) => files.includes(file)),
    depthIn: (stack) => stack.indexOf(name),
    toSource: (text) =>
      text
        .split(name)
        .map((part, index) => {
          if (index === 0) return part;
          const [place = '', line, column] = /^:(\d+):(\d+)/.exec(part) ?? [];
          return ((place && locate(Number(line), Number(column))) || name + place) + part.slice(place.length);
        })
        .join(''),
  };
}
