import { type AssetLibrary, fetchImage } from '@portalspace/client';
import { BRUSH_METERS_MAX, type GroundType } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { wordsOf } from '../field-values.ts';
import { BRUSH_TOOLS, type BrushSettings } from '../state.ts';
import { vertexMetersOf } from '../strokes.ts';
import type { Bench } from './bench.ts';
import { Icon } from './icons.tsx';
import { Slider } from './settings.tsx';

const BRUSHES: Record<BrushSettings['tool'], [label: string, help: string]> = {
  raise: ['Raise', 'Hold the button to go on raising.'],
  lower: ['Lower', 'Hold the button to go on lowering.'],
  flatten: ['Flatten', 'To the height at which the stroke begins.'],
  smooth: ['Smooth', 'Evens out each point with those around it.'],
  paint: ['Paint', 'Sets the kind of ground, and what grows on it.'],
  road: ['Road', 'A road joins points that are neighbours.'],
  unroad: ['No road', 'Takes the road off these points.'],
  restore: ['Restore', 'Back to the ground as it first was.'],
};

interface Props {
  brush: BrushSettings;
  set(change: Partial<BrushSettings>): void;
}

function Swatch({ library, textureId }: { library: AssetLibrary; textureId: number }): JSX.Element {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = fetchImage(library, { textureId, sizeMax: 64, opaque: true }).then(
      (image) => image && URL.createObjectURL(new Blob([image.bytes], { type: 'image/webp' })),
      () => undefined,
    );
    void made.then((address) => setUrl(address ?? undefined));
    return () => void made.then((address) => address && URL.revokeObjectURL(address));
  }, [library, textureId]);
  return <span class="picture">{url && <img src={url} alt="" draggable={false} />}</span>;
}

function Palette({
  grounds,
  library,
  brush,
  set,
}: Props & { grounds: GroundType[]; library: AssetLibrary }): JSX.Element {
  const { bare, mixes = [] } = grounds.find(({ type }) => type === brush.type) ?? {};
  return (
    <>
      <label class="setting">
        <span>Scenery</span>
        <select
          value={brush.scenery ?? ''}
          onChange={({ currentTarget: { value } }) => set({ scenery: value === '' ? undefined : Number(value) })}
        >
          <option value="">As it is</option>
          {bare !== undefined && <option value={bare}>None</option>}
          {mixes.map((slot, index) => (
            <option key={slot} value={slot}>
              Mix {index + 1}
            </option>
          ))}
        </select>
      </label>
      <ul class="tiles swatches">
        {grounds.map(({ type, name, textureId }) => (
          <li key={type}>
            <button type="button" class="tile" aria-pressed={type === brush.type} onClick={() => set({ type })}>
              <Swatch library={library} textureId={textureId} />
              <bdi>{wordsOf(name)}</bdi>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function TerrainPanel({ desk, session }: Bench): JSX.Element {
  const { brush, catalogue } = desk.state;
  const set: Props['set'] = (change) => desk.set({ brush: { ...brush, ...change } });
  return (
    <>
      <div class="brushes">
        {BRUSH_TOOLS.map((tool) => (
          <button key={tool} type="button" aria-pressed={tool === brush.tool} onClick={() => set({ tool })}>
            <Icon name={tool} />
            {BRUSHES[tool][0]}
          </button>
        ))}
      </div>
      <p class="aside">{BRUSHES[brush.tool][1]}</p>
      <Slider
        label="Size"
        value={brush.radius}
        range={[0, BRUSH_METERS_MAX, vertexMetersOf(desk.state)]}
        reading={`${2 * brush.radius + vertexMetersOf(desk.state)} m`}
        set={(radius) => set({ radius })}
      />
      {(brush.tool === 'raise' || brush.tool === 'lower') && (
        <Slider
          label="Step"
          value={brush.meters}
          range={[0.5, 10, 0.5]}
          reading={`${brush.meters} m`}
          set={(meters) => set({ meters })}
        />
      )}
      {brush.tool === 'paint' && catalogue?.groundTypes && (
        <Palette grounds={catalogue.groundTypes} library={session.world.libraries.world} brush={brush} set={set} />
      )}
    </>
  );
}
