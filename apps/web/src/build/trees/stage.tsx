// The previewed figure, and the controls that stand in for a plugin and for the engine.
import { GAIT_MACHINE } from '@portalspace/animation';
import { defaultOf } from '@portalspace/protocol';
import type { AnimationParameter } from '@portalspace/sdk';
import { bundledModelName, datModelName, OUR_FIGURE } from '@portalspace/space';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ToolParts } from '../tool.ts';
import { Slider, Switch } from '../ui/settings.tsx';
import type { Draft } from './draft.ts';
import { openPreview, type Puppet, type Sighting } from './preview.ts';
import { Names, Pick, Text } from './rows.tsx';

/** The figure that trees are tried on. */
export interface StandIn {
  /** As the builder has named them. */
  model: string;
  clips: readonly string[];
  puppet: Puppet;
  sighting: Sighting;
}

interface Props {
  parts: ToolParts;
  draft: Draft;
  standIn: StandIn;
}

const DEGREES_PER_PIXEL = 0.7;
/** What a gait's button sets the speed to, and from which speed the slider makes it a run. */
const SPEEDS: Record<string, number> = { walk: 1.8, run: 5, back: 1.5, swim: 2, climb: 1.5 };
const RUN_SPEED_MIN = 3.5;
const ON_FOOT = ['idle', 'walk', 'run'];

export const createStandIn = (): StandIn => ({
  model: OUR_FIGURE,
  clips: [],
  puppet: {
    model: OUR_FIGURE,
    clips: [],
    gait: 'idle',
    speed: 0,
    direction: 0,
    rise: 0,
    lasting: undefined,
    parameters: {},
    requested: undefined,
    looksAtCamera: false,
    orbitDegrees: 30,
  },
  sighting: { states: [], events: [] },
});

function View({ parts, draft, standIn }: Props): JSX.Element {
  const { puppet, sighting } = standIn;
  const canvas = useRef<HTMLCanvasElement>(null);
  const lastX = useRef(0);
  const [canDraw, setCanDraw] = useState(true);
  useEffect(() => {
    const open = new AbortController();
    function onSighting(next: Sighting): void {
      standIn.sighting = next;
      parts.desk.set({});
    }
    // A new figure would take the old counts of triggers for firings.
    puppet.parameters = {};
    setCanDraw(
      openPreview(
        canvas.current!,
        { world: parts.session.world, puppet, treeOf: () => draft.good, onSighting },
        open.signal,
      ),
    );
    return () => open.abort();
  }, []);
  function drag({ type, clientX, pointerId }: PointerEvent): void {
    if (type === 'pointerdown') canvas.current!.setPointerCapture(pointerId);
    else if (canvas.current!.hasPointerCapture(pointerId))
      puppet.orbitDegrees += (clientX - lastX.current) * DEGREES_PER_PIXEL;
    lastX.current = clientX;
  }
  const trouble = !canDraw
    ? 'This browser cannot draw a preview.'
    : !sighting.rig && (sighting.rig === null ? `${standIn.model} cannot be drawn.` : 'Loading…');
  return (
    <div class="view">
      <canvas
        ref={canvas}
        role="img"
        aria-label="The figure"
        title="Drag to turn"
        aria-busy={sighting.rig === undefined}
        onPointerDown={drag}
        onPointerMove={drag}
      />
      <p>
        {[...(trouble ? [trouble] : []), ...sighting.events].map((text) => (
          <bdi key={text}>{text}</bdi>
        ))}
      </p>
    </div>
  );
}

function Control(props: {
  name: string;
  parameter: AnimationParameter;
  given: unknown;
  set(value: boolean | number | string): void;
}): JSX.Element {
  const { name, parameter, given, set } = props;
  // Its kind may have been changed since it was set.
  const value = typeof given === typeof defaultOf(parameter) ? given : defaultOf(parameter);
  if (parameter === 'trigger')
    return (
      <div class="setting">
        <span>{name}</span>
        <button type="button" aria-label={`Fire ${name}`} onClick={() => set(Number(value) + 1)}>
          Fire
        </button>
      </div>
    );
  if (typeof parameter === 'boolean') return <Switch label={name} value={value as boolean} set={set} />;
  if (!('min' in parameter)) return <Pick label={name} value={value as string} of={parameter} set={set} />;
  const { min, max } = parameter;
  const step = 10 ** Math.floor(Math.log10((max - min) / 100));
  return <Slider label={name} value={value as number} range={[min, max, step]} reading={String(value)} set={set} />;
}

export function Stage(props: Props): JSX.Element {
  const { parts, draft, standIn } = props;
  const { desk, link, session } = parts;
  const { puppet } = standIn;
  const { gait, speed, direction, rise, parameters } = puppet;
  const { pluginModels = [], datModels = [] } = desk.state.catalogue ?? {};
  const models = [
    ...pluginModels,
    ...Array.from(session.world.bundledModels.keys(), bundledModelName),
    ...datModels.map((id) => datModelName(id)),
  ];
  const clips = Object.keys(standIn.sighting.rig?.motions ?? {});

  function set(change: Partial<Puppet>): void {
    Object.assign(puppet, change);
    desk.set({});
  }
  function cast(model: string, files: readonly string[]): void {
    Promise.all([model, ...files].map((name) => link.nameToFetch(name))).then(
      ([fetched, ...lenders]) => {
        Object.assign(standIn, { model, clips: files });
        set({ model: fetched, clips: lenders });
      },
      (error: Error) => desk.refuse(error.message),
    );
  }
  const gaitAt = (meters: number): string =>
    !ON_FOOT.includes(gait) ? gait : meters === 0 ? 'idle' : meters < RUN_SPEED_MIN ? 'walk' : 'run';

  return (
    <div class="stage">
      <View {...props} />
      <div class="inspector controls" role="group" aria-label="Try it">
        {Object.entries(draft.good?.data.parameters ?? {}).map(([name, parameter]) => (
          <Control
            key={name}
            {...{ name, parameter }}
            given={parameters[name]}
            set={(value) => set({ parameters: { ...puppet.parameters, [name]: value } })}
          />
        ))}
        <div class="shelves" role="group" aria-label="Gait">
          {Object.keys(GAIT_MACHINE.states).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === gait}
              onClick={() =>
                set({
                  gait: name,
                  speed: SPEEDS[name] ?? 0,
                  direction: name === 'back' ? 180 : 0,
                  rise: name === 'climb' ? SPEEDS.climb : 0,
                })
              }
            >
              {name}
            </button>
          ))}
        </div>
        <Slider
          label="speed"
          value={speed}
          range={[0, 10, 0.1]}
          reading={`${speed} m/s`}
          set={(value) => set({ speed: value, gait: gaitAt(value) })}
        />
        <Slider
          label="direction"
          value={direction}
          range={[-180, 180, 5]}
          reading={`${direction}°`}
          set={(value) => set({ direction: value })}
        />
        <Slider
          label="rise"
          value={rise}
          range={[-8, 8, 0.1]}
          reading={`${rise} m/s`}
          set={(value) => set({ rise: value })}
        />
        <Text
          label="Model"
          value={standIn.model}
          of={models}
          set={(model) => cast(model || OUR_FIGURE, standIn.clips)}
        />
        <Names
          label="Clips from"
          placeholder="Files that lend clips"
          value={standIn.clips}
          of={pluginModels}
          set={(files) => cast(standIn.model, files)}
        />
        <Pick
          label="Play once"
          placeholder="Choose a clip"
          value=""
          of={clips}
          set={(requested) => set({ requested })}
        />
        <Pick
          label="animation"
          placeholder="None"
          value={puppet.lasting ?? ''}
          of={clips}
          set={(clip) => set({ lasting: clip || undefined })}
        />
        <Switch label="Look at me" value={puppet.looksAtCamera} set={(looksAtCamera) => set({ looksAtCamera })} />
      </div>
    </div>
  );
}
