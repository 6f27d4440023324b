// Ink knows a choice by its position, which an edit changes. A mark describes it by what it says and does.
import { sha1 } from '@noble/hashes/legacy.js';
import type { InkMark, InkSource } from '@portalspace/sdk';
import { Choice } from 'inkjs/compiler/Parser/ParsedHierarchy/Choice';
import { Divert } from 'inkjs/compiler/Parser/ParsedHierarchy/Divert/Divert';
import { IncDecExpression } from 'inkjs/compiler/Parser/ParsedHierarchy/Expression/IncDecExpression';
import { FlowBase } from 'inkjs/compiler/Parser/ParsedHierarchy/Flow/FlowBase';
import { Gather } from 'inkjs/compiler/Parser/ParsedHierarchy/Gather/Gather';
import type { ParsedObject } from 'inkjs/compiler/Parser/ParsedHierarchy/Object';
import { Sequence } from 'inkjs/compiler/Parser/ParsedHierarchy/Sequence/Sequence';
import { Text } from 'inkjs/compiler/Parser/ParsedHierarchy/Text';
import { VariableAssignment } from 'inkjs/compiler/Parser/ParsedHierarchy/Variable/VariableAssignment';
import type { Container } from 'inkjs/engine/Container';
import type { InkObject } from 'inkjs/engine/Object';

/** How many diverts and calls away a gift still counts as a choice's own. */
const REACH = 3;

type Functions = InkSource['functions'];

const base64Url = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_');
const hash = (text: string): string => text && base64Url(sha1(new TextEncoder().encode(text))).slice(0, 5);

/** In the order of the text. What `skips` picks is left out, with all that is inside it. */
function partsOf(node: ParsedObject | null, skips?: (part: ParsedObject) => boolean): ParsedObject[] {
  const parts: ParsedObject[] = [];
  function visit(part: ParsedObject): void {
    parts.push(part);
    for (const child of part.content) if (!skips?.(child)) visit(child);
  }
  if (node) visit(node);
  return parts;
}

/** Only the letters, so that mending a comma changes nothing. */
function wordsOf(parts: ParsedObject[]): string {
  const text = parts.map((part) => (part instanceof Text ? part.text : '')).join('');
  return text.replace(/[\p{P}\s]/gu, '').toLowerCase() || text.trim();
}

const targetOf = (divert: Divert): string => divert.target?.dotSeparatedComponents ?? '';

/** What a choice holds: its own line, and the lines and deeper choices below it, which Ink's parser keeps beside it. */
function bodyOf(choice: Choice): ParsedObject[] {
  const siblings = choice.parent!.content;
  const parts = partsOf(choice.innerContent);
  for (let index = siblings.indexOf(choice) + 1; index < siblings.length; index++) {
    if (siblings[index] instanceof Choice || siblings[index] instanceof Gather) break;
    parts.push(...partsOf(siblings[index]));
  }
  return parts;
}

/** The lines of a knot, a stitch or a function, up to its first choice. */
function openingOf(flow: ParsedObject): ParsedObject[] {
  const parts = partsOf(flow);
  const end = parts.findIndex((part) => part instanceof Choice);
  return end === -1 ? parts : parts.slice(0, end);
}

/** Returns a function that lists the calls by which some lines change the game, such as `give gem`. */
function createGiftFinder(functions: Functions): (parts: ParsedObject[]) => string[] {
  const found = Array.from({ length: REACH }, () => new Map<ParsedObject, string[]>());
  function giftsIn(parts: ParsedObject[], reach: number): string[] {
    const gifts = parts.flatMap((part) => {
      if (!(part instanceof Divert)) return [];
      const [name, target] = [targetOf(part), part.targetContent];
      const subject = wordsOf(partsOf(part.args.at(0) ?? null));
      if (part.story.IsExternal(name)) return functions[name]?.pure ? [] : `${name} ${subject}`;
      if (reach === 0 || !(target instanceof FlowBase)) return [];
      const known = found[reach - 1];
      if (!known.has(target)) known.set(target, giftsIn(openingOf(target), reach - 1));
      return known.get(target)!.map((gift) => gift + subject);
    });
    return [...new Set(gifts)];
  }
  return (parts) => giftsIn(parts, REACH);
}

interface Draft {
  kind: InkMark[0];
  at: InkObject;
  name?: string | null;
  wording: string;
  body: ParsedObject[];
}

function draftOf(node: ParsedObject): Draft | undefined {
  if (node instanceof Choice) {
    const wording = wordsOf([...partsOf(node.startContent), ...partsOf(node.choiceOnlyContent)]);
    const kind = node.onceOnly ? 'once' : 'sticky';
    return { kind, at: node.innerContentContainer!, name: node.name, wording, body: bodyOf(node) };
  }
  if (node instanceof Sequence) {
    const wording = wordsOf(partsOf(node.sequenceElements[0]));
    return { kind: 'sequence', at: node.runtimeObject, wording, body: partsOf(node) };
  }
  if (node instanceof Gather && node.name)
    return { kind: 'label', at: node.runtimeObject, name: node.name, wording: node.name, body: [] };
  if (node instanceof Divert && node.isTunnel)
    return { kind: 'tunnel', at: node.runtimeDivert, wording: targetOf(node), body: [] };
  return undefined;
}

function leadsOf({ body }: Draft): string[] {
  const diverts = body.filter((part) => part instanceof Divert).filter((divert) => !divert.isFunctionCall);
  return [...new Set(diverts.map(targetOf))];
}

function markKnot(parts: ParsedObject[], giftsIn: (parts: ParsedObject[]) => string[]): [string, InkMark][] {
  const drafts = parts.flatMap((part) => draftOf(part) ?? []);
  const ways = new Map<string, number>();
  for (const lead of drafts.flatMap(leadsOf)) ways.set(lead, (ways.get(lead) ?? 0) + 1);
  const ranks = new Map<string, number>();
  return drafts.map((draft) => {
    const { kind, at, name, wording, body } = draft;
    const family = kind === 'sticky' ? 'once' : kind;
    const rank = ranks.get(family) ?? 0;
    ranks.set(family, rank + 1);
    const leads = leadsOf(draft);
    const deeds = new Set([
      ...giftsIn(body),
      ...body.flatMap((part) => (part instanceof VariableAssignment ? `= ${part.variableName}` : [])),
      ...body.flatMap((part) => (part instanceof IncDecExpression ? `= ${part.varIdentifier?.name}` : [])),
      // Whatever lies beyond a way that only this one takes is its own.
      ...leads.flatMap((lead) => (ways.get(lead) === 1 && !/^(?:END|DONE)$/.test(lead) ? `-> ${lead}` : [])),
    ]);
    const texts = [hash(name ?? ''), hash(wording), hash(wordsOf(body)), hash(leads.join())] as const;
    return [at.path.toString(), [kind, rank, ...texts, Array.from(deeds, hash)]];
  });
}

/** Also has Ink count the visits to all that has a name, so that they are known when an edit first asks for them. */
export function markStory(story: ParsedObject, functions: Functions): Record<string, InkMark> {
  const giftsIn = createGiftFinder(functions);
  const knots = story.content.filter((part) => part instanceof FlowBase).map((knot) => partsOf(knot));
  const top = partsOf(story, (part) => part instanceof FlowBase).slice(1);
  for (const part of [top, ...knots].flat()) {
    const isNamed = part instanceof FlowBase || ((part instanceof Choice || part instanceof Gather) && part.name);
    if (isNamed) (part.containerForCounting as Container).visitsShouldBeCounted = true;
  }
  return Object.fromEntries([top, ...knots].flatMap((parts) => markKnot(parts, giftsIn)));
}
