// A tree as a picture: each layer's states and transitions, with the state that the figure is in lit.
import type { AnimationCondition, AnimationLayer, AnimationState, AnimationTransition } from '@portalspace/sdk';
import type { JSX } from 'preact';
import { listOf, startOf } from './changes.ts';
import type { Selection } from './draft.ts';
import { nameOfLayer } from './layer-forms.tsx';
import { ANY, BOX, layRing } from './ring.ts';

interface Props {
  layer: AnimationLayer;
  index: number;
  live: string | undefined;
  /** Clips that the figure lacks. */
  lacking: readonly string[];
  selection: Selection;
  select(selection: Selection): void;
}

/** About the width of a letter in a label. */
const LETTER = 5.9;

/** The whole text is in the tooltip. */
const shortened = (text: string, letters: number): string =>
  text.length > letters ? `${text.slice(0, letters - 1)}…` : text;

function wordsOfCondition([name, wanted]: [string, AnimationCondition]): string {
  if (typeof wanted === 'boolean') return wanted ? name : `not ${name}`;
  if (wanted.constructor !== Object) return `${name}: ${listOf(wanted as string).join(' or ')}`;
  const { above, below } = wanted as { above?: number; below?: number };
  if (below === undefined) return above === undefined ? `any ${name}` : `${name} > ${above}`;
  return `${above === undefined ? '' : `${above} < `}${name} < ${below}`;
}

const wordsOfTransition = ({ when = {}, after }: AnimationTransition): string =>
  [...Object.entries(when).map(wordsOfCondition), ...(after === undefined ? [] : [`after ${after}`])].join(', ') || '?';

const clipsOf = ({ clip, clips = [] }: AnimationState): string[] => [...listOf(clip), ...clips.map((one) => one.clip)];

function wordsOfLayer({ mask, additive, weight }: AnimationLayer): string {
  return [mask?.join(', ') ?? 'whole figure', additive && 'additive', weight !== undefined && `weight ${weight}`]
    .filter(Boolean)
    .join(' · ');
}

/** Lets a shape be chosen by the pointer or the keys. */
function choosable(label: string, isChosen: boolean, choose: () => void): JSX.IntrinsicElements['g'] {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    event.stopPropagation();
    choose();
  };
  return { role: 'button', tabindex: 0, 'aria-label': label, 'aria-pressed': isChosen, onClick: choose, onKeyDown };
}

export function LayerGraph({ layer, index, live, lacking, selection, select }: Props): JSX.Element {
  const { width, height, centers, arrows } = layRing(layer);
  const chosen = selection.layer === index ? selection : undefined;

  function drawState(name: string): JSX.Element {
    const box = <rect x={-BOX.width / 2} y={-BOX.height / 2} {...BOX} rx={name === ANY ? BOX.height / 2 : 8} />;
    if (name === ANY)
      return (
        <g class="state any">
          {box}
          <text>any state</text>
        </g>
      );
    const state = Object.hasOwn(layer.states, name) ? layer.states[name] : undefined;
    const clips = state ? clipsOf(state) : [];
    const detail = !state
      ? 'no such state'
      : state.blend
        ? `by ${listOf(state.blend).join(', ')}`
        : (clips[0] ?? 'no clip');
    const isFaulty = !state || clips.some((clip) => lacking.includes(clip));
    return (
      <g
        class={isFaulty ? 'state faulty' : 'state'}
        aria-current={name === live}
        {...choosable(`State ${name}`, chosen?.state === name, () => select({ layer: index, state: name }))}
      >
        <title>{`${name}: ${clips.join(', ') || detail}`}</title>
        {box}
        {name === startOf(layer) && <path class="start" d={`M${7 - BOX.width / 2},-11l7,4.5l-7,4.5Z`} />}
        <text y={-6}>{shortened(name, 12)}</text>
        <text y={9} class="detail">
          {shortened(detail, 19)}
        </text>
      </g>
    );
  }

  return (
    <section class="layer" aria-label={nameOfLayer(index)}>
      <button
        type="button"
        aria-pressed={!!chosen && chosen.state === undefined && chosen.transition === undefined}
        onClick={() => select({ layer: index })}
      >
        <b>{nameOfLayer(index)}</b> <bdi>{wordsOfLayer(layer)}</bdi>
      </button>
      <svg viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: `${1.15 * width}px` }}>
        <marker
          id={`tree-arrow-${index}`}
          viewBox="0 0 10 10"
          refX="9"
          refY="5"
          markerWidth="9"
          markerHeight="9"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0.5L10,5L0,9.5Z" />
        </marker>
        {arrows.map(({ index: at, path }, key) => (
          <g
            key={key}
            class={chosen?.transition === at ? 'arrow chosen' : 'arrow'}
            onClick={() => select({ layer: index, transition: at })}
          >
            <path class="reach" d={path} />
            <path d={path} marker-end={`url(#tree-arrow-${index})`} />
          </g>
        ))}
        {Array.from(centers, ([name, center]) => (
          <g key={name} transform={`translate(${center.join()})`}>
            {drawState(name)}
          </g>
        ))}
        {arrows.map(({ index: at, label }, key) => {
          const way = layer.transitions![at];
          const words = wordsOfTransition(way);
          const text = shortened(words, 24);
          const half = (text.length * LETTER) / 2 + 6;
          return (
            <g
              key={key}
              class="cause"
              transform={`translate(${label.join()})`}
              {...choosable(`Transition to ${way.to}`, chosen?.transition === at, () =>
                select({ layer: index, transition: at }),
              )}
            >
              <title>{words}</title>
              <rect x={-half} y={-9} width={2 * half} height={18} rx={9} />
              <text>{text}</text>
            </g>
          );
        })}
      </svg>
    </section>
  );
}
