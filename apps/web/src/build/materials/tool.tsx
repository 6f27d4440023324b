import {
  faultInMaterial,
  faultInMaterialName,
  LAYERS_MAX,
  MATERIAL_METERS,
  type MaterialRecipe,
} from '@portalspace/plans';
import type { JSX } from 'preact';
import { wordsOf } from '../field-values.ts';
import type { ToolMaker } from '../tool.ts';
import { Slider } from '../ui/settings.tsx';
import { WorkList } from '../work-list.ts';
import { materialsOf } from './known.ts';
import { LayerFields } from './layer.tsx';
import { Swatch } from './swatch.tsx';
import './materials.css';

interface Draft {
  name: string;
  recipe: MaterialRecipe;
}

export const createMaterialTool: ToolMaker = (parts, signal) => {
  const saved = new WorkList<MaterialRecipe>(parts, 'material', signal);
  let draft: Draft | undefined;

  function edit(next: Draft | undefined): void {
    draft = next;
    parts.desk.set({});
  }

  async function save(name: string, recipe: MaterialRecipe | undefined): Promise<void> {
    if (parts.link.report(await saved.save(name, recipe)) && !recipe) edit(undefined);
  }

  const Shelf = (): JSX.Element => (
    <>
      <p class="aside">Choose a material to change it, or to save a new one from it.</p>
      <ul class="tiles">
        {[...materialsOf(parts.session)].map(([name, recipe]) => (
          <li key={name}>
            <button type="button" class="tile" title={name} onClick={() => edit({ name, recipe })}>
              <span class="picture">
                <Swatch recipe={recipe} size={128} />
              </span>
              <bdi>{wordsOf(name)}</bdi>
            </button>
          </li>
        ))}
      </ul>
    </>
  );

  function Editor({ name, recipe }: Draft): JSX.Element {
    const { layers, meters = MATERIAL_METERS.default } = recipe;
    const change = (changed: Partial<MaterialRecipe>): void => edit({ name, recipe: { ...recipe, ...changed } });
    const inRecipe = faultInMaterial(recipe);
    const fault = faultInMaterialName(name) ?? inRecipe;
    const isKnown = materialsOf(parts.session).has(name);
    return (
      <>
        <div class="material-preview">{!inRecipe && <Swatch recipe={recipe} size={256} across={2} />}</div>
        <input
          type="text"
          aria-label="Name"
          spellcheck={false}
          value={name}
          onInput={({ currentTarget }) => edit({ name: currentTarget.value, recipe })}
        />
        {fault ? (
          <span class="fault" role="alert">
            {fault}.
          </span>
        ) : (
          isKnown && <p class="aside">Saving under this name changes all that is made of it.</p>
        )}
        <div class="choices">
          <button type="button" disabled={!!fault} onClick={() => void save(name, recipe)}>
            Save
          </button>
          <button type="button" class="danger" disabled={!saved.get(name)} onClick={() => void save(name, undefined)}>
            Delete
          </button>
          <button type="button" onClick={() => edit(undefined)}>
            Back
          </button>
        </div>
        <div class="inspector material-layers">
          <Slider
            label="Size"
            value={meters}
            range={[MATERIAL_METERS.min, 16, 0.25]}
            reading={`${meters} m`}
            set={(value) => change({ meters: value })}
          />
          {layers.map((layer, index) => (
            <LayerFields
              key={index}
              index={index}
              layer={layer}
              isOnly={layers.length === 1}
              set={(next) => change({ layers: layers.toSpliced(index, 1, ...(next ? [next] : [])) })}
            />
          ))}
          <button
            type="button"
            disabled={layers.length >= LAYERS_MAX}
            onClick={() =>
              change({
                layers: [...layers, { type: 'noise', colors: ['#4f6b35', '#74884a'], cover: 0.3, opacity: 0.6 }],
              })
            }
          >
            Add a layer
          </button>
        </div>
      </>
    );
  }

  return {
    label: 'Materials',
    icon: 'M3 5h18v14H3ZM3 12h18M12 5v7M8 12v7M16 12v7',
    Panel: () => (draft ? <Editor {...draft} /> : <Shelf />),
    update: () => saved.follow(),
    keys: { Escape: () => draft !== undefined && edit(undefined) },
  };
};
