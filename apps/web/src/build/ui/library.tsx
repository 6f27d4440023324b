import type { BuildCatalogue, PrefabPiece } from '@portalspace/protocol';
import { bundledModelName, datModelName, UPLOAD_PREFIX } from '@portalspace/space';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { wordsOf } from '../field-values.ts';
import { isPublic, labelOfModel, scriptOfPrefab } from '../state.ts';
import type { Bench } from './bench.ts';
import { Icon } from './icons.tsx';
import { Picture, useOnScreen } from './picture.tsx';

const SHELVES = ['All', 'Uploads', 'Things', 'Bundled', 'Plugins', 'Dats', 'Prefabs'] as const;
type Shelf = (typeof SHELVES)[number];
/** Retail dats have over 20,000 models, so tiles are added as the list is scrolled. */
const PAGE_SIZE = 48;

interface Item {
  shelf: Exclude<Shelf, 'All'>;
  /** An archetype's, a model's or a prefab's. */
  name: string;
  label: string;
  /** The model that stands for it. */
  model?: string;
  pieces?: PrefabPiece[];
}

function listItems(catalogue: BuildCatalogue, bundled: Iterable<string>): Item[] {
  const { archetypes, pluginModels, datModels, datModelLabels, prefabs } = catalogue;
  const modelOn = (shelf: Item['shelf'], name: string): Item => ({
    shelf,
    name,
    label: labelOfModel(name, catalogue),
    model: name,
  });
  const namedFirst = datModels.toSorted((a, b) => Number(b in datModelLabels) - Number(a in datModelLabels));
  const usualModel = (archetype: string): string | undefined =>
    archetypes.find(({ name }) => name === archetype)?.look.model;
  const isUpload = (name: string): boolean => name.startsWith(UPLOAD_PREFIX);
  return [
    ...pluginModels.filter(isUpload).map((name) => modelOn('Uploads', name)),
    ...prefabs.map(({ name, pieces: saved, script }): Item => {
      const pieces = script
        ? saved.map((piece, at) => ({ ...piece, part: { prefab: name, copy: '', piece: at } }))
        : saved;
      const model = pieces.map(({ archetype, traits }) => traits?.model ?? usualModel(archetype)).find(Boolean);
      return { shelf: 'Prefabs', name, label: name, model, pieces };
    }),
    ...archetypes
      .filter(({ name }) => name !== 'prop' && isPublic(name))
      .map(({ name, look }): Item => ({ shelf: 'Things', name, label: wordsOf(name), model: look.model })),
    ...pluginModels.filter((name) => !isUpload(name)).map((name) => modelOn('Plugins', name)),
    ...Array.from(bundled, (name) => modelOn('Bundled', bundledModelName(name))),
    ...namedFirst.map((id) => modelOn('Dats', datModelName(id))),
  ];
}

/** So that `barrels` finds a barrel, and `bushes` a bush. */
const stemOf = (word: string): string => word.replace(/(?<=\p{L}{3})(?:ie|(?<=[hsxz])e)?s$/u, '');

const isModel = ({ shelf }: Item): boolean => shelf !== 'Things' && shelf !== 'Prefabs';

function Tile({ bench, item }: { bench: Bench; item: Item }): JSX.Element {
  const { desk, actions } = bench;
  const { load, recasting } = desk.state;
  const { shelf, name, label, model, pieces } = item;
  const id = `${shelf} ${name}`;
  function choose(): void {
    if (recasting !== undefined) return void actions.recast(recasting, name);
    if (load?.id === id) return desk.set({ load: undefined });
    const blueprint = isModel(item) ? actions.blueprintOf('prop', { model: name }) : actions.blueprintOf(name);
    void actions.takeUp(id, pieces ?? blueprint);
  }
  return (
    <li>
      <button
        type="button"
        class="tile"
        title={isModel(item) ? `${label}\n${name}` : name}
        aria-pressed={load?.id === id}
        onClick={choose}
      >
        <Picture bench={bench} model={model} />
        <bdi>{label}</bdi>
        {pieces && <span class="badge">{pieces.length}</span>}
      </button>
      {pieces && (
        <button
          type="button"
          class="scripted"
          title="Script"
          aria-label={`The script of the prefab ${name}`}
          aria-pressed={pieces[0].part !== undefined}
          onClick={() => desk.set({ script: scriptOfPrefab(name), load: undefined })}
        >
          <Icon name="script" />
        </button>
      )}
      {(pieces ?? shelf === 'Uploads') && (
        <button
          type="button"
          class="discard"
          aria-label={pieces ? `Delete the prefab ${name}` : `Remove the model ${label}`}
          onClick={() => (pieces ? actions.deletePrefab(name) : bench.uploader.remove(name))}
        >
          ×
        </button>
      )}
    </li>
  );
}

function Tiles({ bench, items }: { bench: Bench; items: Item[] }): JSX.Element {
  const [count, setCount] = useState(PAGE_SIZE);
  const [end, isAtEnd] = useOnScreen<HTMLLIElement>();
  useEffect(() => {
    if (isAtEnd) setCount((shown) => shown + PAGE_SIZE);
  }, [isAtEnd]);
  const shown = items.slice(0, count);
  return (
    <ul class="tiles">
      {shown.flatMap((item, index) => [
        item.shelf !== shown[index - 1]?.shelf && (
          <li key={item.shelf} class="across">
            <h3>{item.shelf}</h3>
          </li>
        ),
        <Tile key={`${item.shelf} ${item.name}`} bench={bench} item={item} />,
      ])}
      <li key="end" ref={end} class="across end" />
    </ul>
  );
}

function AddModel({ uploader }: Bench): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  function add(): void {
    uploader.add(chooser.current!.files ?? []);
    chooser.current!.value = '';
  }
  return (
    <>
      <button type="button" class="add-model" onClick={() => chooser.current!.click()}>
        Add a .glb file, or drop one on the page
      </button>
      <input ref={chooser} type="file" accept=".glb,.gltf,.vrm" multiple hidden onChange={add} />
    </>
  );
}

/** The last search outlasts the panel, which closes whenever something is put down. */
let lastSearch = { text: '', shelf: 'All' as Shelf };

export function Library(bench: Bench): JSX.Element {
  const { desk, session } = bench;
  const { catalogue, recasting } = desk.state;
  const [search, setSearch] = useState(lastSearch);
  lastSearch = search;
  const all = useMemo(
    () => (catalogue ? listItems(catalogue, session.world.bundledModels.keys()) : []),
    [catalogue, session],
  );
  const offered = useMemo(() => (recasting === undefined ? all : all.filter(isModel)), [all, recasting]);
  const shelves = SHELVES.filter((name) => name === 'All' || offered.some(({ shelf }) => shelf === name));
  const shelf = shelves.includes(search.shelf) ? search.shelf : 'All';
  const found = useMemo(() => {
    const words = search.text.toLowerCase().split(/\s+/).map(stemOf);
    const matches = ({ name, label }: Item): boolean =>
      words.every((word) => `${name} ${label}`.toLowerCase().includes(word));
    return offered.filter((item) => (shelf === 'All' || item.shelf === shelf) && matches(item));
  }, [offered, shelf, search.text]);
  return (
    <>
      <input
        type="search"
        aria-label="Search the models"
        placeholder={recasting === undefined ? 'Search by name or id' : 'Choose another model'}
        value={search.text}
        onInput={({ currentTarget }) => setSearch({ ...search, text: currentTarget.value })}
      />
      <div class="shelves">
        {shelves.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === shelf}
            onClick={() => setSearch({ ...search, shelf: name })}
          >
            {name}
          </button>
        ))}
      </div>
      {recasting === undefined && <AddModel {...bench} />}
      {found.length === 0 && <p class="aside">{catalogue ? 'Nothing has that in its name.' : 'Loading…'}</p>}
      {found.length > 0 && <Tiles key={`${shelf} ${search.text}`} bench={bench} items={found} />}
    </>
  );
}
