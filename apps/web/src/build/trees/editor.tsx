// The editor of animation trees: a list of them, and for the open one its forms, graph and preview.
import { findLacks } from '@portalspace/animation';
import { nearestNames } from '@portalspace/common';
import type { AnimationTree } from '@portalspace/sdk';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ToolParts } from '../tool.ts';
import { Icon } from '../ui/icons.tsx';
import { freshName, layersOf } from './changes.ts';
import { Draft } from './draft.ts';
import { LayerGraph } from './graph.tsx';
import { SelectionForm } from './layer-forms.tsx';
import { Buttons, type Editing } from './rows.tsx';
import { createStandIn, Stage } from './stage.tsx';
import { EventsForm, LookingForm, ParametersForm } from './tree-forms.tsx';
import { YamlView } from './yaml.tsx';
import './trees.css';

export interface TreeEditor {
  Panel(): JSX.Element;
  /** Returns false if there is no unsaved change to undo or redo. */
  step(way: 'undo' | 'redo'): boolean;
}

const FORMS = { States: SelectionForm, Parameters: ParametersForm, Events: EventsForm, Looking: LookingForm };

/** By world. Those that are not saved outlast a visit to build mode. */
const draftsByWorld = new Map<string, Set<Draft>>();

function wordsOfLack(kind: string, name: string, known: string[]): string {
  const [nearest] = nearestNames(name, known);
  return `This figure has no ${kind} "${name}".${nearest === undefined ? '' : ` The nearest name is "${nearest}".`}`;
}

export function createTreeEditor(parts: ToolParts): TreeEditor {
  const { desk, link, session } = parts;
  const drafts = draftsByWorld.get(session.world.id) ?? new Set();
  draftsByWorld.set(session.world.id, drafts);
  const standIn = createStandIn();
  let open: Draft | undefined;
  let form: keyof typeof FORMS = 'States';
  let showsYaml = false;
  let isSaving = false;

  /** Makes a handler after which the editor is drawn again, and the builder is told of a failed request. */
  const acting =
    <Given extends unknown[]>(act: (...given: Given) => unknown) =>
    (...given: Given): void => {
      const done = act(...given);
      if (done instanceof Promise)
        done.then(
          () => desk.set({}),
          (error: Error) => desk.refuse(error.message),
        );
      desk.set({});
    };
  const fetchKept = async (name: string): Promise<Draft['kept']> => ({ name, ...(await link.fetchTree(name)) });

  function show(draft: Draft | undefined): void {
    if (open && !open.isChanged) drafts.delete(open);
    if (draft) drafts.add(draft);
    open = draft;
  }

  async function refresh(draft: Draft): Promise<void> {
    const { kept } = draft;
    const latest = kept.name === undefined ? undefined : await fetchKept(kept.name);
    if (latest && draft.kept === kept) draft.follow(latest);
  }

  /** Under another name it is a copy, which the server refuses if a builder's tree has that name. */
  async function store(draft: Draft, after: AnimationTree | undefined): Promise<void> {
    const { name, kept } = draft;
    const same = kept.name === name ? kept : {};
    if (name !== kept.name && desk.state.catalogue?.trees.some((tree) => tree.name === name))
      return desk.refuse(`There is already a tree named ${name}. Open it to change it, or choose another name.`);
    isSaving = true;
    const refusal = await link.send({ type: 'work', kind: 'tree', key: name, before: same.saved, after });
    isSaving = false;
    if (!link.report(refusal)) return refresh(draft);
    draft.markSaved({ ...same, name, saved: after });
    if (after) return;
    draft.revert();
    if (!same.original) show(undefined);
  }

  function Shelf(): JSX.Element {
    const trees = desk.state.catalogue?.trees ?? [];
    const entry = (name: string, note: string, choose: () => unknown, key: unknown = name): JSX.Element => (
      <li key={key}>
        <button type="button" onClick={acting(choose)}>
          <bdi>{name}</bdi> <small>{note}</small>
        </button>
      </li>
    );
    const taken = [...trees, ...drafts].map(({ name }) => name);
    return (
      <>
        <p class="aside">An animation tree says which clips a figure plays, and how they blend and layer.</p>
        <ul class="inspector tree-shelf">
          {Array.from(drafts, (draft) => entry(draft.name, 'not saved', () => show(draft), draft))}
          {trees.map(({ name, plugin, isSaved }) => {
            const note = !isSaved ? `from ${plugin}` : plugin ? `saved over ${plugin}'s` : 'saved';
            return entry(name, note, async () => show(new Draft(name, await fetchKept(name))));
          })}
        </ul>
        <Buttons of={{ 'New tree': acting(() => show(new Draft(freshName('tree', taken), {}))) }} />
      </>
    );
  }

  function Heading({ draft }: { draft: Draft }): JSX.Element {
    const { name, kept, fault, isChanged, isOvertaken } = draft;
    const discard = (): void => {
      drafts.delete(draft);
      open = undefined;
    };
    return (
      <div class="heading">
        <input
          type="text"
          aria-label="Name of the tree"
          spellcheck={false}
          value={name}
          onInput={acting(({ currentTarget }) => (draft.name = currentTarget.value))}
        />
        {(['undo', 'redo'] as const).map((way) => {
          const label = `${way === 'undo' ? 'Undo' : 'Redo'} an unsaved change`;
          return (
            <button
              key={way}
              type="button"
              title={label}
              aria-label={label}
              disabled={!draft.canStep(way)}
              onClick={acting(() => draft.step(way))}
            >
              <Icon name={way} />
            </button>
          );
        })}
        <div class="choices">
          {['Graph', 'YAML'].map((view) => (
            <button
              key={view}
              type="button"
              aria-pressed={showsYaml === (view === 'YAML')}
              onClick={acting(() => (showsYaml = view === 'YAML'))}
            >
              {view}
            </button>
          ))}
        </div>
        {isChanged && (
          <button type="button" class="danger" onClick={acting(discard)}>
            Discard
          </button>
        )}
        {!isChanged && kept.saved && (
          <button type="button" class="danger" onClick={acting(() => store(draft, undefined))}>
            {kept.original ? "Back to the plugin's" : 'Delete'}
          </button>
        )}
        <button
          type="button"
          class="save"
          disabled={!isChanged || isSaving || fault !== undefined}
          onClick={acting(() => store(draft, draft.tree))}
        >
          {isOvertaken ? 'Save mine over it' : isChanged || !kept.saved ? 'Save' : 'Saved'}
        </button>
        <button type="button" aria-label="Close the tree" onClick={acting(() => show(undefined))}>
          ×
        </button>
      </div>
    );
  }

  function Editor({ draft }: { draft: Draft }): JSX.Element {
    // The catalogue is fetched again whenever anyone saves a tree, or undoes that.
    useEffect(
      acting(() => refresh(draft)),
      [desk.state.catalogue],
    );
    const { tree, good, fault, selection } = draft;
    const { rig, states } = standIn.sighting;
    const clips = Object.keys(rig?.motions ?? {});
    const bones = [...new Set([...Object.keys(rig?.humanoid?.bones ?? {}), ...(rig?.names ?? [])])].filter(Boolean);
    const lacks = good && rig ? findLacks(good, rig) : { clips: [], bones: [] };
    const troubles = [
      ...(fault === undefined ? [] : [`It cannot be used: ${fault}. The figure keeps the last good tree.`]),
      ...(draft.isOvertaken ? ['This tree has been changed since you began. Discard yours to see how.'] : []),
      ...lacks.clips.map((name) => wordsOfLack('clip', name, clips)),
      ...lacks.bones.map((name) => wordsOfLack('bone', name, bones)),
    ];
    const editing: Editing = {
      tree,
      clips,
      bones,
      change: acting((next) => draft.change(next)),
      select: acting((next) => ([draft.selection, form] = [next, 'States'])),
    };
    const graphs = layersOf(tree).map((layer, index) => (
      <LayerGraph
        key={index}
        {...{ layer, index, selection }}
        live={states[index]}
        lacking={lacks.clips}
        select={editing.select}
      />
    ));
    const Form = FORMS[form];
    return (
      <>
        <div class="shelves" role="group" aria-label="What to change">
          {(Object.keys(FORMS) as (typeof form)[]).map((name) => (
            <button key={name} type="button" aria-pressed={name === form} onClick={acting(() => (form = name))}>
              {name}
            </button>
          ))}
        </div>
        <div class="inspector tree-form" role="form" aria-label={form}>
          <Form {...editing} selection={selection} />
        </div>
        <section class="card tree-desk" aria-label="Animation tree">
          <Heading draft={draft} />
          <div class="board">
            {showsYaml ? <YamlView {...editing} /> : <div class="inspector graphs">{graphs}</div>}
            {troubles.length > 0 && (
              <div class="troubles" role="alert">
                {troubles.map((text) => (
                  <p key={text}>{text}</p>
                ))}
              </div>
            )}
          </div>
          <Stage {...{ parts, draft, standIn }} />
        </section>
      </>
    );
  }

  return {
    Panel: () => (open ? <Editor draft={open} /> : <Shelf />),
    step(way) {
      desk.set({});
      return open?.step(way) ?? false;
    },
  };
}
