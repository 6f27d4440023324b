// Finds a choice, a sequence or a label again after an edit, from the marks that a memory keeps.
import type { InkMark } from 'portalspace';
import type { Memory } from './memory.ts';
import { groupBy, isPositional, knotOf, type Script, type Token } from './script.ts';

type Marks = Pick<Memory, 'marks' | 'others'>;
type Marked = Pick<Script, 'marks' | 'marked'>;

const familyOf = ([kind]: InkMark): string => (kind === 'sticky' ? 'once' : kind);

/** Enough to know it again among the others in its knot. */
const briefOf = ([, , , wording, body]: InkMark): string => `${wording}:${body.slice(0, 2)}`;

/** `known` has the marks of what the story has lost, and may get back. */
function marksFor(script: Marked, paths: Iterable<string>, known: Marks['marks'] = {}): Marks {
  const marks = new Map<string, InkMark>();
  for (const path of paths) {
    const mark = isPositional(path) && (script.marks.get(path) ?? known[path]);
    if (mark) marks.set(path, mark);
  }
  const others = Array.from(new Set(Array.from(marks.keys(), knotOf)), (knot) => {
    const rest = script.marked.get(knot)?.filter((path) => !marks.has(path)) ?? [];
    return [knot, rest.map((path) => briefOf(script.marks.get(path)!)).join(' ')] as const;
  });
  if (marks.size === 0) return { marks: undefined, others: undefined };
  return { marks: Object.fromEntries(marks), others: Object.fromEntries(others) };
}

/** Gives a memory the marks for all the paths in it. */
export function withMarks(script: Marked, memory: Memory): Memory {
  const { visitCounts, turnIndices, variablesState } = memory.ink;
  const offers = Object.values(memory.places ?? {}).flatMap((place) => place.offers);
  const frames = offers.flatMap(({ stack }) => stack);
  const values: Token[] = [variablesState, ...frames.map(({ temporaries }) => temporaries)].flatMap(Object.values);
  const paths = [
    ...Object.keys(visitCounts),
    ...Object.keys(turnIndices),
    ...offers.map(({ path }) => path),
    ...frames.flatMap(({ at }) => at ?? []),
    ...values.flatMap((token) => (typeof token === 'object' && token['^->']) || []),
  ];
  return { ...memory, ...marksFor(script, paths, memory.marks) };
}

/** How sure it is that `now` is what `before` has become, or 0. A doubt about a gift counts against giving it again. */
function similarity(before: InkMark, now: InkMark, where: { isSameKnot: boolean; others: Set<string> }): number {
  if (familyOf(before) !== familyOf(now)) return 0;
  const [, rank, name, wording, body, leads, deeds] = before;
  const hasName = name !== '' && name === now[2];
  const hasWording = wording === now[3];
  const hasBody = body !== '' && body === now[4];
  const hasLeads = leads === now[5];
  const shared = deeds.filter((deed) => now[6].includes(deed)).length;
  const wasThere = hasWording ? body !== now[4] && where.others.has(briefOf(now)) : where.others.has(now[3]);
  const staysPut = rank === now[1] && hasLeads && deeds.length + now[6].length === 0;
  const clues = Number(hasName) + Number(hasWording) + Number(hasBody) + Number(shared > 0);
  if ((wasThere && !hasName) || (where.isSameKnot ? clues === 0 && !staysPut : clues < 2)) return 0;
  const deedShare = shared === 0 ? 0 : shared / Math.max(deeds.length, now[6].length);
  const weights = [
    [where.isSameKnot, 64],
    [hasName, 32],
    [shared > 0, 8 + 2 * deedShare],
    [hasWording, 6],
    [hasBody, 4],
    [hasLeads, 1],
  ] as const;
  return weights.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 1 / (2 + Math.abs(rank - now[1])));
}

/** The path that each marked thing has in the edited story, unless it is gone. */
export function follow(script: Script, { marks = {}, others = {} }: Marks): Map<string, string> {
  const briefs = new Map(
    Object.entries(others).map(([knot, all]) => [
      knot,
      new Set(all.split(' ').flatMap((brief) => (brief ? [brief, brief.split(':')[0]] : []))),
    ]),
  );
  const none = new Set<string>();
  const found = new Map<string, string>();
  const claimed = new Set<string>();
  function pair(candidatesOf: (path: string) => Iterable<string>): void {
    const pairs: { from: string; to: string; score: number }[] = [];
    for (const [from, mark] of Object.entries(marks)) {
      if (found.has(from)) continue;
      const home = knotOf(from);
      for (const to of candidatesOf(from)) {
        const knot = knotOf(to);
        const score = similarity(mark, script.marks.get(to)!, {
          isSameKnot: knot === home,
          others: briefs.get(knot) ?? none,
        });
        if (score > 0) pairs.push({ from, to, score });
      }
    }
    for (const { from, to } of pairs.toSorted((a, b) => b.score - a.score)) {
      if (found.has(from) || claimed.has(to)) continue;
      found.set(from, to);
      claimed.add(to);
    }
  }
  const isUntouched = (path: string): boolean => String(script.marks.get(path)) === String(marks[path]);
  pair((path) => (isUntouched(path) ? [path] : []));
  // Most have only moved, and finding those first spares comparing each with all of its knot.
  const twinKey = (path: string, [kind, , ...rest]: InkMark): string => String([knotOf(path), kind, ...rest]);
  const nearby = [...briefs.keys()].flatMap((knot) => script.marked.get(knot) ?? []);
  const twins = groupBy(nearby, (path) => twinKey(path, script.marks.get(path)!));
  pair((path) => twins.get(twinKey(path, marks[path])) ?? []);
  pair((path) => script.marked.get(knotOf(path)) ?? []);
  // It may have moved to another knot, or its knot may have a new name.
  pair((path) => (marks[path][6].length > 0 || !script.marked.has(knotOf(path)) ? script.marks.keys() : []));
  return found;
}
