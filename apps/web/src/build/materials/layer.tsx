import { LAYER_DEFAULTS, LAYER_RANGES, type MaterialLayer } from '@portalspace/plans';
import type { JSX } from 'preact';
import { wordsOf } from '../field-values.ts';
import { Choice, ColorWell, Slider, Switch } from '../ui/settings.tsx';

const COLORS_MAX = 8;
const TYPES = Object.keys(LAYER_DEFAULTS) as MaterialLayer['type'][];

/** These must be even to tile. */
const isPaired = (type: MaterialLayer['type'], key: string): boolean =>
  key === 'across' ? type === 'shingles' : key === 'down' && (type === 'bricks' || type === 'stones');

interface Props {
  index: number;
  layer: MaterialLayer;
  /** Without a layer, it is removed. */
  set(layer: MaterialLayer | undefined): void;
  isOnly: boolean;
}

export function LayerFields({ index, layer, set, isOnly }: Props): JSX.Element {
  const { type, colors } = layer;
  const whole = { ...LAYER_DEFAULTS[type], ...layer };
  const sliders = (Object.keys(LAYER_RANGES) as (keyof typeof LAYER_RANGES)[]).filter((key) => key in whole);
  return (
    <fieldset>
      <legend>Layer {index + 1}</legend>
      <Choice label="Type" of={TYPES} value={type} set={(other) => set({ type: other, colors })} />
      <div class="setting colors">
        {colors.map((color, at) => (
          <ColorWell
            key={at}
            label={`Colour ${at + 1}`}
            value={color}
            set={(value) => set({ ...layer, colors: colors.with(at, value) })}
          />
        ))}
        <button
          type="button"
          aria-label="Add a colour"
          disabled={colors.length >= COLORS_MAX}
          onClick={() => set({ ...layer, colors: [...colors, colors[0]] })}
        >
          +
        </button>
        <button
          type="button"
          aria-label="Remove a colour"
          disabled={colors.length === 1}
          onClick={() => set({ ...layer, colors: colors.slice(0, -1) })}
        >
          −
        </button>
      </div>
      {whole.joint && (
        <div class="setting">
          <span>Joint</span>
          <ColorWell label="Joint" value={whole.joint} set={(joint) => set({ ...layer, joint })} />
        </div>
      )}
      {sliders.map((key) => (
        <Slider
          key={key}
          label={wordsOf(key)}
          value={whole[key]!}
          range={isPaired(type, key) ? [2, LAYER_RANGES[key][1], 2] : key === 'seed' ? [0, 20, 1] : LAYER_RANGES[key]}
          reading={String(whole[key])}
          set={(value) => set({ ...layer, [key]: value })}
        />
      ))}
      {whole.raised !== undefined && (
        <Switch label="Raised" value={whole.raised} set={(raised) => set({ ...layer, raised })} />
      )}
      {!isOnly && (
        <button type="button" class="link danger" onClick={() => set(undefined)}>
          Remove this layer
        </button>
      )}
    </fieldset>
  );
}
