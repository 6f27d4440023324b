import type { OutfitDye } from '@portalspace/space';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { cssColor } from '../hud/colors.ts';
import { paletteOf } from './palettes.ts';

const NAMES: Record<OutfitDye, string> = {
  skin: 'Skin',
  hair: 'Hair colour',
  top: 'Cloth',
  trim: 'Trim',
  legs: 'Cloth',
  hat: 'Colour',
  hands: 'Colour',
};
const CHANNELS = Object.entries({ Red: 16, Green: 8, Blue: 0 });

interface Props {
  dye: OutfitDye;
  value: number;
  set(rgb: number): void;
}

/** Sliders and not the browser's own picker, which a gamepad cannot work. Each shows the colours that it leads to. */
function Mixer({ dye, value, set }: Props): JSX.Element {
  const withChannel = (shift: number, level: number): number => (value & ~(0xff << shift)) | (level << shift);
  return (
    <div class="mixer">
      {CHANNELS.map(([name, shift]) => (
        <input
          key={name}
          type="range"
          aria-label={`${NAMES[dye]}: ${name}`}
          min={0}
          max={255}
          step={5}
          value={(value >> shift) & 0xff}
          style={{
            background: `linear-gradient(90deg, ${[0, 255].map((end) => cssColor(withChannel(shift, end))).join()})`,
          }}
          onInput={({ currentTarget }) => set(withChannel(shift, currentTarget.valueAsNumber))}
        />
      ))}
    </div>
  );
}

export function Dye(props: Props): JSX.Element {
  const { dye, value, set } = props;
  const [isMixing, setMixing] = useState(false);
  return (
    <div role="group" aria-label={NAMES[dye]}>
      <h3>{NAMES[dye]}</h3>
      <div class="swatches">
        {paletteOf(dye).map(([name, rgb]) => (
          <button
            key={name}
            type="button"
            title={name}
            aria-label={name}
            aria-pressed={rgb === value}
            style={{ background: cssColor(rgb) }}
            onClick={() => set(rgb)}
          />
        ))}
        <button
          type="button"
          class="mix"
          title="Mix a colour"
          aria-label="Mix a colour"
          aria-expanded={isMixing}
          onClick={() => setMixing(!isMixing)}
        />
      </div>
      {isMixing && <Mixer {...props} />}
    </div>
  );
}
