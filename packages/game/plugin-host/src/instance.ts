import type { Plugin } from '@portalspace/sdk';
import type { LoopWatch } from './loop-watch.ts';
import type { Write } from './writes.ts';

/** A plugin's bundle. */
export interface Script {
  /** As it appears in a stack. */
  name: string;
  /** Rewrites each place in the bundle that a text names as the place in the source. */
  toSource(text: string): string;
}

/** One evaluation of a plugin's bundle. */
export interface Evaluation {
  plugin: Plugin;
  timers: { contain: (code: () => unknown) => void; stop(): void };
  loops: LoopWatch;
}

/** A plugin's code, and where it came from. */
export interface Candidate {
  plugin: Plugin;
  /** Says which are versions of one plugin: its entry file, or its name. The host fills it in. */
  source?: string;
  /** Where its own files are. */
  folder?: string;
  /** What it was built from, by which an error's line is found. Without them, any file in its folder counts. */
  files?: readonly string[];
  script?: Script;
  /** Gives each run top-level variables of its own. */
  evaluate?(): Evaluation;
  /** Gives way to another plugin of the same name. */
  replaceable?: boolean;
}

/** One run of one version of a plugin, from its setup to its end. */
export class Instance {
  readonly candidate: Candidate;
  readonly name: string;
  /** The same for every version of the plugin, and in the order in which plugins first started. */
  readonly rank: number;
  state: 'starting' | 'running' | 'stopping' | 'stopped' = 'starting';
  /** How it ran away, if it did. */
  fault: string | undefined;
  /** What it has written while starting. */
  readonly draft: Write[] = [];
  /** Time spent in its code since this was last taken. */
  spentMs = 0;
  /** The same by handler, since the last look for the costliest. */
  readonly spentIn = new Map<string, number>();
  entityCount = 0;

  constructor(candidate: Candidate, rank: number) {
    this.candidate = candidate;
    this.name = candidate.plugin.name;
    this.rank = rank;
  }

  /** None of its code is to run again but its clean-up. */
  get broken(): boolean {
    return this.fault !== undefined;
  }

  get isRunning(): boolean {
    return this.state === 'running' && !this.broken;
  }

  spend(what: string, ms: number): void {
    this.spentMs += ms;
    this.spentIn.set(what, (this.spentIn.get(what) ?? 0) + ms);
  }

  isOtherVersionOf(other: Instance): boolean {
    return other !== this && other.rank === this.rank;
  }
}

export const dependenciesOf = ({ dependencies = [], optionalDependencies = [] }: Plugin): string[] => [
  ...dependencies,
  ...optionalDependencies,
];
