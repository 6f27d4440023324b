import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Area, Square } from '@portalspace/mover';
import { init } from 'recast-navigation';
import { Planner } from '../planner.ts';
import type { FromWorker, ToWorker } from './messages.ts';

const port = parentPort!;
const post = (message: FromWorker): void => port.postMessage(message);

let deliverArea: ((area: Area | undefined) => void) | undefined;

function survey(square: Square): Promise<Area | undefined> {
  post({ type: 'survey', square });
  return new Promise((resolve) => (deliverArea = resolve));
}

await init();
const planner = new Planner(survey);
// An area is awaited by the query in hand, so it must not queue behind the next.
port.on('message', (message: ToWorker) => {
  if (message.type === 'area') deliverArea?.(message.area);
});
for await (const [message] of on(port, 'message') as AsyncIterable<[ToWorker]>) {
  if (message.type === 'forget') planner.forget(message.box);
  else if (message.type === 'find') post({ type: 'found', corners: await planner.find(message.query) });
}
