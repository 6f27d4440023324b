import { resolve } from 'node:path';
import type { Community } from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import { CONSOLE_LINE_LENGTH_MAX, SANDBOXED_LANGUAGES } from '@portalspace/protocol';
import type { GameWorld } from '@portalspace/runtime';
import { distance } from '@portalspace/sdk';
import type { Account } from '@portalspace/store';
import { z } from 'zod';
import type { Settings } from '../serve/settings.ts';
import { AdminConsoles } from './consoles.ts';
import { listEntities, pickEntity, reportOn } from './entities.ts';
import { outlinesAround } from './outlines.ts';
import { Profiler } from './profiler.ts';
import { listStored, readStored } from './storage.ts';
import { traceOf } from './trace.ts';

/** It is given the request's body or query, and throws a `Refusal` for what is not there. */
type Answer = (input: unknown, world: GameWorld, admin: Account) => object | Promise<object>;

/** By method and path. */
export type Answers = ReturnType<typeof createAnswers>;

const PICK_METERS_MAX = 500;
/** Nine tiles at most, which the pathfinder builds if no walk has needed them. */
const NAVMESH_METERS = 30;

const meters = z.coerce.number().min(-1e8).max(1e8);
const whole = z.coerce.number().int().min(0);
const text = z.string().default('');
const eye = z.object({ x: meters, y: meters, z: meters, cell: whole.max(0xffffffff) });
const ray = eye
  .extend({ toX: meters, toY: meters, toZ: meters })
  .transform(({ toX, toY, toZ, ...from }) => ({ from, to: { x: toX, y: toY, z: toZ } }))
  .refine(({ from, to }) => distance(from, to) <= PICK_METERS_MAX, `A ray may be ${PICK_METERS_MAX} m long.`);
const holder = z.object({ scope: z.enum(['world', 'player', 'game']), player: text });
const tongue = z.object({ language: z.enum(SANDBOXED_LANGUAGES, 'The console takes only lua and fennel.') });
const typed = tongue.extend({
  code: z.string().max(CONSOLE_LINE_LENGTH_MAX, `The console takes ${CONSOLE_LINE_LENGTH_MAX} characters at once.`),
});

function taking<Input>(
  schema: z.ZodType<Input>,
  answer: (input: Input, world: GameWorld, admin: Account) => object | Promise<object>,
): Answer {
  return (input, world, admin) => answer(schema.parse(input), world, admin);
}

function refuse(message: string): never {
  throw new Refusal(message);
}

// oxlint-disable-next-line typescript/explicit-function-return-type
export function createAnswers({ community, settings }: { community: Community; settings: Settings }) {
  const profiler = new Profiler();
  const consoles = new AdminConsoles(community, resolve(settings.plugins));
  return {
    'GET entities': taking(eye.extend({ search: text }), ({ search, ...at }, { runtime }) =>
      listEntities(runtime, at, search),
    ),
    'GET entity': taking(
      z.object({ id: whole }),
      ({ id }, { runtime }) => reportOn(runtime, id) ?? refuse('It is gone.'),
    ),
    'GET pick': taking(ray, ({ from, to }, { runtime }) => ({ id: pickEntity(runtime, from, to) })),
    'GET storage': taking(holder.extend({ search: text, first: whole.default(0) }), (query, { runtime }) =>
      listStored(runtime, query, query.search, query.first),
    ),
    'GET value': taking(holder.extend({ plugin: text, key: text }), (query, { runtime }) => ({
      value: readStored(runtime, query, query.plugin, query.key),
    })),
    'GET outlines': taking(eye.extend({ layers: text }), ({ layers, ...at }, { runtime }) =>
      outlinesAround(runtime, at, layers.split(',')),
    ),
    'GET navmesh': taking(eye, async (at, { runtime }) => ({
      triangles: await runtime.navigation.outline(at, NAVMESH_METERS),
    })),
    'GET profile': taking(z.object({ recording: text, after: whole.default(0) }), ({ recording, after }, { runtime }) =>
      profiler.watch(runtime).since(recording, after),
    ),
    'DELETE profile': taking(z.unknown(), (_query, { runtime }) => {
      profiler.stop(runtime);
      return {};
    }),
    'GET trace': taking(z.unknown(), (_query, { id, runtime }) =>
      traceOf(profiler.latestOf(runtime) ?? refuse('The server no longer has that recording. Record again.'), id),
    ),
    'POST console': taking(typed, ({ language, code }, world, admin) =>
      consoles.evaluate(world, admin, language, code),
    ),
    'DELETE console': taking(tongue, async ({ language }, world, admin) => {
      await consoles.consoleOf(world, admin, language).clear();
      return {};
    }),
    'POST completions': taking(typed, async ({ language, code }, world, admin) => ({
      names: await consoles
        .consoleOf(world, admin, language)
        .complete(code)
        .catch((error: Error) => refuse(error.message)),
    })),
  };
}
