// Whether a node may join the nodes that are there.
import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { type Logger, Refusal } from '@portalspace/common';
import type { Bus } from '../types.ts';
import type { Member } from './about.ts';
import type { Members } from './members.ts';

/** By a name that people know, such as `plugins/door.ts`: a hash of each thing that every node must have alike. */
export type Manifest = ReadonlyMap<string, string>;

interface EntryParts {
  members: Members;
  bus: Bus;
  log: Logger;
}

const RETRY_MS = 100;
const NAMES_MAX = 20;
const ROLL_OUT = 'Give every node the same files, or roll these out by starting this node with a higher --release.';

function differences(own: Manifest, theirs: Manifest): string[] {
  return [...new Set([...own.keys(), ...theirs.keys()])].flatMap((name) => {
    if (own.get(name) === theirs.get(name)) return [];
    return [own.has(name) && theirs.has(name) ? name : `${name} (${own.has(name) ? 'only' : 'missing'} here)`];
  });
}

async function explain(bus: Bus, own: Manifest, other: Member): Promise<string> {
  const theirs = await bus.request<Manifest>(other.id, 'manifest', undefined).catch(() => undefined);
  const names = theirs ? differences(own, theirs) : [];
  const more = names.length > NAMES_MAX ? `, and ${names.length - NAMES_MAX} more` : '';
  const list = theirs ? `: ${names.slice(0, NAMES_MAX).join(', ')}${more}` : ', which did not say in what';
  return `This node's game differs from that of the node ${other.name}${list}. ${ROLL_OUT}`;
}

/** A node that was given another broker than the rest would take worlds that nobody else can reach. */
async function awaitEldest({ members, bus, log }: EntryParts): Promise<void> {
  for (let isTold = false; !members.isStopped; await delay(RETRY_MS)) {
    const { eldest } = members;
    if (
      !eldest ||
      (await bus.request(eldest.id, 'greeting', undefined).then(
        () => true,
        () => false,
      ))
    )
      return;
    if (isTold || members.eldest?.id !== eldest.id) continue;
    isTold = true;
    log.error(
      { peer: eldest.name },
      `The node ${eldest.name} has the same database, and does not answer through NATS. This node keeps trying. Give every node the same --nats.`,
    );
  }
}

/**
 * Resolves once this node has been let in, or rejects with a `Refusal`. Each node says what it has before it looks at
 * the others, so of two that start together at least one sees the other, and if both do, the younger gives way.
 */
export async function enter(parts: EntryParts, manifest: Manifest): Promise<void> {
  const { members, bus } = parts;
  const sorted = [...manifest].toSorted(([a], [b]) => (a < b ? -1 : 1));
  const files = createHash('sha256').update(JSON.stringify(sorted)).digest('hex');
  const { release } = members.about;
  bus.answer('manifest', () => manifest);
  bus.answer('greeting', () => {});
  for (; !members.isStopped; await delay(RETRY_MS)) {
    if (!(await members.announce({ stage: 'checking', files })) || !(await members.survey())) continue;
    const ownPlace = members.all.findIndex(({ id }) => id === members.self);
    if (ownPlace < 0) continue;
    const rivals = members.all.filter((node) => node.stage !== 'starting' && node.stage !== 'draining');
    const newer = rivals.find((node) => node.release > release && node.stage === 'serving');
    if (newer)
      throw new Refusal(
        `The node ${newer.name} runs release ${newer.release} of this game, and this node has release ${release}. ` +
          `Give it that node's files and version, and --release ${newer.release}.`,
      );
    const unlike = rivals.filter((node) => node.release === release && node.files !== files);
    const senior = unlike.find((node) => node.stage !== 'checking' || members.all.indexOf(node) < ownPlace);
    if (senior) throw new Refusal(await explain(bus, manifest, senior));
    if (unlike.length === 0) break;
  }
  await members.announce({ stage: 'opening' });
  await awaitEldest(parts);
}
