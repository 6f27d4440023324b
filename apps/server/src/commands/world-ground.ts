import { openWorld } from '@portalspace/dat-files';
import { createDatTerrain, type Terrain } from '@portalspace/world';
import { inputLines } from './input-lines.ts';
import { print, warn } from './output.ts';

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** Anything but two numbers is no position, which the terrain has a code for. */
function parsePoint(line: string): number[] {
  const fields = line.trim().split(/\s*[,;]\s*|\s+/);
  return fields.length === 2 && fields.every((field) => NUMBER.test(field)) ? fields.map(Number) : [NaN, NaN];
}

async function answerLine(terrain: Terrain, line: string): Promise<string> {
  const [x, y] = parsePoint(line);
  await terrain.load?.(x, y);
  const ground = terrain.groundAt(x, y);
  return `${JSON.stringify(ground.ok ? { ok: true, z: ground.z } : ground)}\n`;
}

/** Answer n belongs to line n. Blank lines at the very end are an editor's habit, and get none. */
export async function answerGround({ dats: path }: { dats: string }): Promise<void> {
  const { dats, records, region } = await openWorld(path, warn);
  const terrain = createDatTerrain(records, region);
  let blanks = 0;
  for await (const lines of inputLines(process.stdin)) {
    let answers = '';
    for (const line of lines) {
      if (line.trim() === '') {
        blanks++;
        continue;
      }
      for (; blanks > 0; blanks--) {
        await print(answers);
        answers = await answerLine(terrain, '');
      }
      answers += await answerLine(terrain, line);
    }
    await print(answers);
  }
  await dats.close();
}
