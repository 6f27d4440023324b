// What is said of a world's id that does not suit its use.
import { nearest } from '@portalspace/common';

/** A game can have hundreds of instances. */
const LISTED_MAX = 12;

function suggest(id: string, known: readonly string[], what: string): string {
  const guess = nearest(id, known);
  if (guess !== undefined) return `Did you mean "${guess}"?`;
  return `The ${what} are ${known.slice(0, LISTED_MAX).join(', ')}${known.length > LISTED_MAX ? ', …' : ''}.`;
}

export function explainNoTemplate(id: string, listed: readonly string[], templates: readonly string[]): string {
  if (listed.includes(id)) return `The world ${id} is no template. Give it "instanced: true" in portalspace.yaml.`;
  const advice =
    templates.length > 0
      ? suggest(id, templates, 'templates')
      : 'List it under "worlds" in portalspace.yaml, with "instanced: true".';
  return `There is no template ${JSON.stringify(id)}. ${advice}`;
}

export function explainNoWorld(id: string, running: readonly string[], templates: readonly string[]): string {
  if (templates.includes(id)) return `${id} is a template. Go to the id that ctx.worlds.open('${id}') resolves with.`;
  if (templates.includes(id.replace(/#\d+$/, ''))) return `The instance ${id} is not open.`;
  return `There is no world ${JSON.stringify(id)}. ${suggest(id, [...new Set([...running, ...templates])], 'worlds')}`;
}
