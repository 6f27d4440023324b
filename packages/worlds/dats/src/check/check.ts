import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { formatId } from '@portalspace/common';
import {
  type DatEntry,
  DatError,
  type DatHeader,
  datOf,
  ITERATION_ID,
  parseRecord,
  type RecordType,
  recordTypeOf,
  REGION_ID,
  type SurfaceTexture,
} from '@portalspace/dat';
import { type OpenDatFile, openDatFile } from '../node/dat-file.ts';
import type { DatFolder } from '../node/dat-folder.ts';
import { createFactChecker, type DatName, type Fact, RETAIL_FACTS, type Verdict } from './facts.ts';
import { Findings } from './findings.ts';
import { followReferences, type Target } from './references.ts';
import { createSoundnessCheck } from './soundness.ts';

export interface CheckedFile {
  dat: DatName;
  /** Without its folder, which may name its owner. */
  name: string;
  header: DatHeader;
  entries: number;
  /** How many patches it has had. */
  iteration?: number;
  /** Whether that is as many as the final retail file. */
  isFinal: boolean;
}

export interface Checkup {
  files: CheckedFile[];
  /** `other` counts the records of kinds that we do not parse, whose blocks are still read. */
  types: Map<RecordType | 'other', { records: number; damaged: number }>;
  damage: Findings;
  gaps: Findings;
  /** Absent unless the files are retail ones. Only a failure that `counts` fails the check. */
  verdicts?: (Verdict & { counts: boolean })[];
}

/** The game had had far more patches than this by 2005, when the format began. Other writers make one or a few. */
const RETAIL_ITERATION_MIN = 100;

export const isSound = ({ damage, verdicts = [] }: Checkup): boolean =>
  damage.count === 0 && verdicts.every(({ holds, counts }) => holds || !counts);

/** One pass over the directories, and then one over the records. */
class Check {
  readonly checkup: Checkup = { files: [], types: new Map(), damage: new Findings(), gaps: new Findings() };
  /** As signed numbers, which take less memory. */
  readonly #ids = { portal: new Set<number>(), cell: new Set<number>() };
  readonly #checkSoundness = createSoundnessCheck();
  readonly #facts: readonly Fact[];
  readonly #checker: ReturnType<typeof createFactChecker>;
  #regionName = '';

  constructor(facts: readonly Fact[]) {
    this.#facts = facts;
    this.#checker = createFactChecker(facts);
  }

  async list(dat: DatName, file: OpenDatFile): Promise<CheckedFile> {
    const checked: CheckedFile = { dat, name: basename(file.path), header: file.header, entries: 0, isFinal: false };
    const onDamage = (problem: string): void => this.checkup.damage.add(`The directory of ${checked.name}:`, problem);
    this.#checker.observe(dat, 'Header', 0, file.header);
    let last = -1;
    for await (const entry of file.entries(undefined, undefined, ({ message }) => onDamage(message))) {
      if (entry.id <= last) onDamage(`${formatId(entry.id)} is out of order`);
      last = entry.id;
      checked.entries++;
      if (dat !== 'language') this.#ids[dat === 'cell' ? 'cell' : 'portal'].add(entry.id | 0);
      this.#checker.observe(dat, 'Entry', entry.id, entry);
    }
    this.checkup.files.push(checked);
    return checked;
  }

  async examine(checked: CheckedFile, file: OpenDatFile, entry: DatEntry): Promise<void> {
    const { dat, name } = checked;
    const type = dat === 'language' ? undefined : recordTypeOf(dat === 'cell' ? 'cell' : 'portal', entry.id);
    const { types, damage, gaps } = this.checkup;
    const tally = types.get(type ?? 'other') ?? { records: 0, damaged: 0 };
    types.set(type ?? 'other', tally);
    tally.records++;
    let bytes: Uint8Array | undefined;
    try {
      bytes = await file.read(entry);
      if (entry.id === ITERATION_ID) this.#readIteration(checked, bytes);
      if (type) this.#parse(dat, type, entry.id, bytes);
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      const subject = `${type ?? 'Record'} ${formatId(entry.id)} in ${name}:`;
      // We are least sure of this layout, and a world does without the table.
      if (type === 'CharGen' && bytes) return gaps.add(subject, `its layout is not the one we know: ${error.message}`);
      tally.damaged++;
      damage.add(subject, error.message);
    }
  }

  finish(): Checkup {
    const { checkup } = this;
    const { files, damage } = checkup;
    if (!this.#has('Region', REGION_ID))
      damage.add(`Region ${formatId(REGION_ID)}:`, 'it is missing, and no world loads without it');
    const isOlderRetail =
      this.#regionName === 'Dereth' && files.some(({ iteration = 0 }) => iteration >= RETAIL_ITERATION_MIN);
    if (!isOlderRetail && !files.some(({ isFinal }) => isFinal)) return checkup;
    const verdicts = this.#checker.verdicts().flatMap((verdict) => {
      const file = files.find(({ dat }) => dat === verdict.fact.dat);
      return file ? [{ ...verdict, counts: file.isFinal && verdict.fact.level === 'test' }] : [];
    });
    return { ...checkup, verdicts };
  }

  #readIteration(checked: CheckedFile, bytes: Uint8Array): void {
    if (bytes.length < 4) throw new DatError('past_end', 'it is too short for an iteration record');
    const total = new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
    checked.iteration = total;
    checked.isFinal = this.#facts.some(
      ({ dat, type, value }) => dat === checked.dat && type === 'Iteration' && value === total,
    );
    this.#checker.observe(checked.dat, 'Iteration', ITERATION_ID, { total });
  }

  #has(target: Target, id: number): boolean {
    if (target === 'model') return this.#has(id >>> 24 === 1 ? 'GfxObj' : 'Setup', id);
    const dat = datOf(target);
    return this.#ids[dat].has(id | 0) && recordTypeOf(dat, id) === target;
  }

  #parse(dat: DatName, type: RecordType, id: number, bytes: Uint8Array): void {
    const record = parseRecord(type, bytes);
    this.#checker.observe(dat, type, id, record, bytes);
    this.#checkSoundness(type, id, record);
    if ('regionNumber' in record) this.#regionName = record.name;

    const lacking = new Set<string>();
    followReferences(type, record, (target, wanted) => {
      if (wanted && !this.#has(target, wanted))
        lacking.add(`${target === 'model' ? 'Model' : target} ${formatId(wanted)}`);
    });
    const images = type === 'SurfaceTexture' ? (record as SurfaceTexture).images : [];
    if (!images.some((image) => this.#has('RenderSurface', image)))
      for (const image of images) lacking.add(`RenderSurface ${formatId(image)}`);
    for (const subject of lacking) this.checkup.gaps.add(subject, `is missing, for ${type} ${formatId(id)}`);
  }
}

/** No world needs the language dat, but some of the facts are about it. */
async function openLanguageDat(folder: string, damage: Findings): Promise<OpenDatFile | undefined> {
  const name = (await readdir(folder)).find((found) => found.toLowerCase() === 'client_local_english.dat');
  if (name === undefined) return undefined;
  const path = join(folder, name);
  return openDatFile(path).catch(({ message }: Error) => {
    damage.add(name, message.replace(`${path} `, ''));
    return undefined;
  });
}

/** Reads every record of every dat in the folder once. `onProgress` gets the fraction done, and the file's name. */
export async function checkDats(
  dats: DatFolder,
  onProgress?: (fraction: number, name: string) => void,
  facts: readonly Fact[] = RETAIL_FACTS,
): Promise<Checkup> {
  const check = new Check(facts);
  const language = await openLanguageDat(dats.path, check.checkup.damage);
  try {
    const { portal, highres, cell } = dats.files;
    const listed: [CheckedFile, OpenDatFile][] = [];
    for (const [dat, file] of Object.entries({ portal, highres, cell, language }))
      if (file) listed.push([await check.list(dat as DatName, file), file]);
    const total = listed.reduce((sum, [{ entries }]) => sum + entries, 0);
    let done = 0;
    for (const [checked, file] of listed) {
      // A damaged directory has been reported by now.
      for await (const entry of file.entries(undefined, undefined, () => {})) {
        await check.examine(checked, file, entry);
        if (++done % 256 === 1 || done === total) onProgress?.(done / total, checked.name);
      }
    }
    return check.finish();
  } finally {
    await language?.close();
  }
}
