// `VRMC_node_constraint`
import { clamp, type Constraint } from '@portalspace/space';
import { fields, index, maybe, number, text, toOurAxes, type VrmFile } from './json.ts';

const link = maybe(fields({ source: index, weight: number(1), rollAxis: text, aimAxis: text }));
const EXTENSION = fields({ constraint: fields({ roll: link, aim: link, rotation: link }) });

export function readConstraints(file: VrmFile): Constraint[] {
  const waiting = new Map<number, Constraint>();
  file.json.nodes?.forEach(({ extensions }, part) => {
    if (!extensions?.VRMC_node_constraint) return;
    const { constraint } = EXTENSION.parse(extensions.VRMC_node_constraint);
    for (const kind of ['roll', 'aim', 'rotation'] as const) {
      const given = constraint[kind];
      if (!given || !file.hasNode(given.source)) continue;
      const name = given.rollAxis || given.aimAxis;
      const axis = ['X', 'Y', 'Z'].map((letter) =>
        name.endsWith(letter) ? (name.startsWith('Negative') ? -1 : 1) : 0,
      );
      waiting.set(part, { kind, part, source: given.source, axis: toOurAxes(axis), weight: clamp(given.weight, 0, 1) });
    }
  });
  const ordered: Constraint[] = [];
  function place(part: number): void {
    const constraint = waiting.get(part);
    if (!waiting.delete(part)) return;
    place(constraint!.source);
    for (let above = file.nodes[part].getParentNode(); above; above = above.getParentNode())
      place(file.nodes.indexOf(above));
    ordered.push(constraint!);
  }
  for (const part of waiting.keys()) place(part);
  return ordered;
}
