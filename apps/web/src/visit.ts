// All that belongs to one stay in one world. Travel ends it and starts another, so none of it reaches the next world.
import type { Effect, Session } from '@portalspace/client';
import { waterLevelAt } from '@portalspace/mover';
import { type BuildParts, createBuildGate } from './build/gate.ts';
import { pointAhead, type Shot } from './cameras/camera.ts';
import { createRig, type Rig } from './cameras/rig.ts';
import { createShake } from './cameras/shake.ts';
import { createFacing } from './facing.ts';
import { createSignage } from './hud/signage.ts';
import { createInspectorGate } from './inspect/gate.ts';
import type { PageOptions } from './page-options.ts';
import { hear, type Listener } from './sound/hearing.ts';
import { createSoundscape } from './sound/soundscape.ts';
import { createSpeaker, type Speaker } from './sound/speaker.ts';
import { createWorldSounds } from './sound/world-sounds.ts';
import { createSplashes } from './splashes.ts';
import { sessionUntil } from './stand-ins.ts';

export interface Visit {
  rig: Rig;
  speaker: Speaker;
  toggleBuilding(): void;
  toggleInspecting(): void;
  /** Draws a frame, with its signs and its sounds. */
  draw(shot: Shot, nowMs: number): void;
  end(): void;
}

/** Effects wait for the next frame up to this many; older ones are then dropped. */
const EFFECTS_WAITING_MAX = 256;

/** Returns a function that takes the effects that have come since it was last called. A hidden tab misses them. */
function collectEffects(session: Session): () => Effect[] {
  const waiting: Effect[] = [];
  session.on('effect', (effect) => {
    if (!document.hidden && waiting.push(effect) > EFFECTS_WAITING_MAX) waiting.shift();
  });
  return () => waiting.splice(0);
}

export function startVisit({ canvas, page, view, ...given }: Omit<BuildParts, 'rig'>, options: PageOptions): Visit {
  const staying = new AbortController();
  const { signal } = staying;
  const session = sessionUntil(given.session, signal);
  const { timeOfDay } = options;
  document.documentElement.dataset.world = session.world.id;

  const rig = createRig(session, options.viewpoint, session.world.spawn, (x, y) => view.tiledHeightAt(x, y));
  session.setViewpoint(rig.shot.eye);
  session.on('teleported', ({ heading }) => rig.arrive(heading));
  const build = createBuildGate({ canvas, page, session, view, rig }, signal);
  const inspector = createInspectorGate({ canvas, page, session, view, rig }, signal);
  const speaker = createSpeaker(session.world, signal);

  const face = createFacing();
  const shake = createShake();
  const takeEffects = collectEffects(session);
  const showSigns = createSignage(document.getElementById('signs')!, session, signal);
  const listener = (): Listener => ({
    position: (rig.camera.mode !== 'fly' && session.me?.position) || rig.shot.eye,
    heading: rig.camera.aim.heading,
  });
  const placeSounds = createSoundscape(session, speaker, listener);
  const playWorldSounds = createWorldSounds(session.world, speaker);
  const findSplashes = createSplashes((position) => waterLevelAt(session.space, position));

  function draw({ eye, aim, hidesAvatar, seesThrough }: Shot, nowMs: number): void {
    const { me, space, worldSeconds } = session;
    const splashes = findSplashes(session.entities.values(), nowMs / 1000);
    for (const { sound } of splashes) speaker.play(sound, hear(listener(), sound, sound.at), false);
    const effects = [...takeEffects(), ...splashes.map(({ spray }) => spray)];
    const others = [...session.entities.values()].filter(
      (entity) => entity !== me && !seesThrough?.includes(entity.id),
    );
    const entities = !me
      ? others
      : hidesAvatar
        ? others.filter(({ look }) => look?.attachment?.entityId !== me.id)
        : [face(me, nowMs), ...others];
    const shakes = page.state.hud?.settings.shake ? effects.filter((effect) => effect.type === 'shake') : [];
    const camera = { eye, target: pointAhead(eye, shake(aim, shakes, nowMs), 1), cell: eye.cell };
    const sketches = inspector.sketch();
    view.draw({ camera, entities: build.stage(entities), effects, sketches, worldSeconds, timeOfDay, nowMs });
    build.annotate();
    if (options.hud) showSigns({ eye, heading: aim.heading, space, view, size: canvas, others, effects, nowMs });
    placeSounds();
    playWorldSounds(view.audible, listener(), nowMs / 1000);
  }

  return {
    rig,
    speaker,
    toggleBuilding: build.toggle,
    toggleInspecting: inspector.toggle,
    draw,
    end: () => staying.abort(),
  };
}
