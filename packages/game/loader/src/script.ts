import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, resolve } from 'node:path';
import type { Script } from '@portalspace/plugin-host';
import { unmarkedColumn } from './mark-loops.ts';

const MAP_MARK = 'sourceMappingURL=data:application/json;base64,';

/**
 * Node keeps one source map for each script's name, and keeps it for good. Here each version has its own, so the
 * lines of one that still runs stay right after a bad save, and nothing is left of one that is gone.
 */
export function describeScript(name: string, code: string): Script {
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
    name,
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
