// Makes a memory of one version of a story fit another.
import type { Story } from 'inkjs/engine/Story';
import { follow, withMarks } from './marks.ts';
import { abandon, type Baseline, type MemoryV1, type Memory, type OfferedChoice, type Bookmark } from './memory.ts';
import { groupBy, isPositional, knotOf, type Script, type Token } from './script.ts';
import { defaultsOf, typeOf } from './state.ts';

type Move = (path: string) => string | undefined;

function mapRecord<From, To>(
  record: Record<string, From>,
  change: (key: string, value: From) => [key: string | undefined, value: To | undefined],
): Record<string, To> {
  const entries = Object.entries(record).map(([key, value]) => change(key, value));
  return Object.fromEntries(entries.filter((entry) => !entry.includes(undefined))) as Record<string, To>;
}

function migrateValue({ listDefinitions: lists }: Story, token: Token, move: Move): Token | undefined {
  if (typeof token !== 'object') return token;
  if (token['^->']) {
    const path = move(token['^->']);
    return path && { '^->': path };
  }
  if (!token.list) return token;
  const names = token.origins ?? Object.keys(token.list).map((item) => item.split('.')[0]);
  return {
    list: mapRecord(token.list, (item) => [item, lists!.FindSingleItemListWithName(item)?.value?.maxItem.Value]),
    origins: names.filter((name) => lists!.TryListGetDefinition(name, null).exists),
  };
}

function migrateChoice(story: Story, offer: OfferedChoice, move: Move): OfferedChoice[] {
  const path = move(offer.path);
  if (path === undefined || offer.stack.some(({ at }) => at !== undefined && move(at) === undefined)) return [];
  const stack = offer.stack.map(({ at, temporaries }) => ({
    at: at && move(at),
    temporaries: mapRecord(temporaries, (name, token) => [name, migrateValue(story, token, move)]),
  }));
  // Ink looks only at what `from` is inside of, to tell which knots and stitches the choice enters.
  return [{ ...offer, path, from: path.replace(/[^.]*$/, '0'), stack }];
}

export function migrate(script: Script, memory: Memory): Memory {
  if (memory.digest === script.digest) return memory;
  const story = script.open();
  const defaults = defaultsOf(story);
  const { ink, marks = {}, declared = {} } = memory;
  const followed = follow(script, memory);
  const move: Move = (path) => (isPositional(path) ? followed.get(path) : script.has(path) ? path : undefined);
  /** What changed something stays on record when it is cut, since it may be pasted back. */
  function keep(path: string): string | undefined {
    if (!isPositional(path)) return path;
    if (followed.has(path) || !(path in marks)) return followed.get(path);
    const [, , , wording, body, , deeds] = marks[path];
    return deeds.length > 0 ? `${knotOf(path) || 0}.?${wording}${body}${deeds[0]}` : undefined;
  }
  function refitVariable(name: string, token: Token): [string, Token | undefined] {
    const usual = defaults.get(name);
    if (usual === undefined) return [name, token];
    const fits = typeOf(usual) === typeOf(token) || typeOf(usual) === declared[name];
    return [name, fits ? migrateValue(story, token, move) : undefined];
  }
  const places = mapRecord(memory.places ?? {}, (knot, { text, offers, taken }): [string, Bookmark] => [
    knot,
    {
      text,
      offers: offers.flatMap((offer) => migrateChoice(story, offer, move)),
      taken: taken.flatMap((path) => keep(path) ?? []),
      isOld: true,
    },
  ]);
  let fitted: Memory = {
    ...memory,
    digest: script.digest,
    ink: {
      ...ink,
      variablesState: mapRecord(ink.variablesState, refitVariable),
      visitCounts: mapRecord(ink.visitCounts, (path, count) => [keep(path), count]),
      turnIndices: mapRecord(ink.turnIndices, (path, turn) => [keep(path), turn]),
    },
    marks: mapRecord(marks, (path, mark) => [keep(path), mark]),
    places: memory.places && places,
  };
  for (const [knot, { offers }] of Object.entries(places)) if (offers.length === 0) fitted = abandon(fitted, knot);
  return withMarks(script, fitted);
}

/** Where the text that it was made from is unknown, it takes each choice to be where it was. */
export function upgrade(script: Script, { digest, ink }: MemoryV1, baseline: Baseline | undefined): Memory {
  const isOfBaseline = digest !== script.digest && digest === baseline?.digest;
  const marks = isOfBaseline ? new Map(Object.entries(baseline.marks)) : script.marks;
  // Its story was compiled as an included file, which can put all that is outside the knots one level down.
  const counted = Object.keys(ink.visitCounts);
  const isLower = counted.some((path) => path.startsWith('0.0.') && !marks.has(path) && marks.has(path.slice(2)));
  function move(path: string): string | undefined {
    const moved = isLower ? path.replace(/^0\.0\./, '0.') : path;
    return !isPositional(moved) || marks.has(moved) ? moved : undefined;
  }
  const story = script.open();
  const moved = {
    ...ink,
    variablesState: mapRecord(ink.variablesState, (name, token) => [name, migrateValue(story, token, move)]),
    visitCounts: mapRecord(ink.visitCounts, (path, count) => [move(path), count]),
    turnIndices: mapRecord(ink.turnIndices, (path, turn) => [move(path), turn]),
  };
  const memory: Memory = { version: 2, digest, ink: moved };
  return migrate(script, withMarks({ marks, marked: groupBy(marks.keys(), knotOf) }, memory));
}
