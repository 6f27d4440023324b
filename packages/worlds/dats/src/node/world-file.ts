import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { parsePlace, type Place, PLACE_EXAMPLES } from '@portalspace/space';
import { z } from 'zod';

export const WORLD_FILE_NAME = 'world.json';

/** What the optional `world.json` beside the dats says. */
export interface WorldFile {
  name: string | undefined;
  spawn: Place | undefined;
  places: Map<string, Place>;
  /** Water is dug out and swum in. Otherwise it is paint, and waded. */
  deepWater: boolean;
  /** Present if `world generate` made it. */
  generator?: { version: number; seed: number; size: number };
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

const schema = z.strictObject({
  name: z.string().overwrite(oneLine).min(1).max(100).optional(),
  spawn: z.string().optional(),
  places: z.record(z.string(), z.string()).default({}),
  water: z.enum(['deep', 'shallow']).optional(),
  /** Written by `world generate`, so that a world says how to make it again. */
  generator: z.object({ version: z.number(), seed: z.number(), size: z.number() }).optional(),
});

async function readFields(path: string): Promise<z.infer<typeof schema>> {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    const problem =
      error instanceof SyntaxError
        ? `is not valid JSON: ${oneLine(error.message)}. Correct or remove it.`
        : describeFileError(error);
    throw new Refusal(`${path} ${problem}`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path: keys, message }] = parsed.error.issues;
  throw new Refusal(
    `${path}: ${[...keys.map(String), message].join(': ')}. It takes "name", "spawn", "places" and "water".`,
  );
}

/** Reads the file in any letter case. A folder without one gives an empty description. */
export async function readWorldFile(folder: string): Promise<WorldFile> {
  const fileName = (await readdir(folder)).find((name) => name.toLowerCase() === WORLD_FILE_NAME);
  if (!fileName) return { name: undefined, spawn: undefined, places: new Map(), deepWater: false };
  const path = join(folder, fileName);
  const fields = await readFields(path);
  const placeOf = (key: string, text: string, named?: Map<string, Place>): Place => {
    const place = parsePlace(text, named);
    if (place) return place;
    throw new Refusal(`${path}: ${key}: ${JSON.stringify(text)} is not a place. Write ${PLACE_EXAMPLES}.`);
  };
  const places = new Map(Object.entries(fields.places).map(([name, text]) => [name, placeOf(`places: ${name}`, text)]));
  return {
    name: fields.name,
    spawn: fields.spawn === undefined ? undefined : placeOf('spawn', fields.spawn, places),
    places,
    deepWater: fields.water ? fields.water === 'deep' : fields.generator !== undefined,
    generator: fields.generator,
  };
}
