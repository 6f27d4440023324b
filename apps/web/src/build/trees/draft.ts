import { compileTree, type Tree } from '@portalspace/animation';
import { treeSchema } from '@portalspace/animation/shape';
import type { TreeVersions } from '@portalspace/protocol';
import type { AnimationTree } from '@portalspace/sdk';
import { isSame } from '../link.ts';

/** Past this many, the oldest is forgotten. */
const STEPS_MAX = 200;

/** What the forms show: a layer, or one of its states or transitions. */
export interface Selection {
  layer: number;
  state?: string;
  transition?: number;
}

/** Throws for data of another shape. */
export function readShape(data: unknown): AnimationTree {
  const { data: tree, error } = treeSchema.safeParse(data);
  if (tree) return tree as AnimationTree;
  const [{ path, message }] = error.issues;
  throw new TypeError(`${path.join('.') || 'tree'}: ${message.replace(/^Invalid input: /, '')}`);
}

/** A tree as the builder has it so far. */
export class Draft {
  /** What it will be saved as. */
  name: string;
  /** What the server has, and under which name. */
  kept: TreeVersions & { name?: string };
  selection: Selection = { layer: 0 };
  tree!: AnimationTree;
  fault: string | undefined;
  /** The latest that had no fault. */
  good: Tree | undefined;
  /** What it was when it was opened or saved. */
  #base!: AnimationTree;
  #steps!: Record<'undo' | 'redo', AnimationTree[]>;

  constructor(name: string, kept: Draft['kept']) {
    this.name = name;
    this.kept = kept;
    this.revert();
  }

  get #inUse(): AnimationTree {
    return this.kept.saved ?? this.kept.original ?? {};
  }

  get isChanged(): boolean {
    return this.name !== this.kept.name || !isSame(this.tree, this.#inUse);
  }

  /** Someone has changed the tree of that name since the work on this one began. */
  get isOvertaken(): boolean {
    return this.name === this.kept.name && this.isChanged && !isSame(this.#base, this.#inUse);
  }

  change(tree: AnimationTree): void {
    if (isSame(tree, this.tree)) return;
    this.#steps = { undo: [...this.#steps.undo, this.tree].slice(-STEPS_MAX), redo: [] };
    this.#show(tree);
  }

  canStep(way: 'undo' | 'redo'): boolean {
    return this.#steps[way].length > 0;
  }

  /** Goes through the changes since the last save. Returns false if there is none that way. */
  step(way: 'undo' | 'redo'): boolean {
    const tree = this.#steps[way].pop();
    if (!tree) return false;
    this.#steps[way === 'undo' ? 'redo' : 'undo'].push(this.tree);
    this.#show(tree);
    return true;
  }

  /** Takes the server's word. A draft without changes of its own follows it. */
  follow(kept: Draft['kept']): void {
    const isUntouched = isSame(this.tree, this.#base);
    this.kept = kept;
    if (!isSame(this.#base, this.#inUse) && (isUntouched || isSame(this.tree, this.#inUse))) this.revert();
  }

  /** The server has taken this version of it. */
  markSaved(kept: Draft['kept']): void {
    this.kept = kept;
    this.#base = this.#inUse;
    this.#steps = { undo: [], redo: [] };
  }

  revert(): void {
    this.markSaved(this.kept);
    this.#show(this.#base);
  }

  #show(tree: AnimationTree): void {
    this.tree = JSON.parse(JSON.stringify(tree)) as AnimationTree;
    try {
      this.good = compileTree(readShape(this.tree));
      this.fault = undefined;
    } catch (error) {
      this.fault = (error as Error).message;
    }
  }
}
