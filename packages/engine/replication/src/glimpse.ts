import type { ServerMessage } from '@portalspace/protocol';
import type { Change, Simulation } from '@portalspace/sim';
import { SceneRecorder } from './recorder.ts';
import { Replicator } from './replicator.ts';
import type { Eye } from './scene.ts';

/** The changes that would have brought all that there is into an empty simulation. */
function changesFromNothing({ slots, trees, parameters, components: { Hidden } }: Simulation): Change[] {
  const changes = Array.from(trees.keys(), (name): Change => ({ type: 'tree', name }));
  for (const [id, slot] of slots) {
    changes.push({ type: 'spawned', id, slot });
    if (Hidden.from[slot]) changes.push({ type: 'hidden', id, slot });
    if (parameters.has(id)) changes.push({ type: 'parameters', id, slot, fired: [] });
  }
  return changes;
}

/** What a new spectator would be told of the entities. It needs no tick, and leaves the clients' scene alone. */
export function glimpse(sim: Simulation, eye: Eye): ServerMessage[] {
  const recorder = new SceneRecorder({ ...sim, changes: changesFromNothing(sim) }, '');
  recorder.record();
  const replicator = new Replicator(recorder.scene);
  const messages: ServerMessage[] = [];
  replicator.write(replicator.addClient(undefined), 0, eye, messages);
  return messages;
}
