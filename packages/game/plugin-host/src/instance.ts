import type { Plugin } from '@portalspace/sdk';
import { type Budget, DEFAULT_BUDGET, type Program, type ScriptEngine } from './script-engine.ts';

/** A version of a plugin that has loaded. */
export interface Candidate extends Program {
  /** Says which are versions of one plugin: its entry file, or its name. */
  source?: string;
  /** The host's own owners have none. */
  engine?: ScriptEngine;
  /** Gives way to another plugin of the same name. */
  replaceable?: boolean;
  /** It runs what a person types, so it may run in any world and use any plugin's service. */
  isConsole?: boolean;
}

/** A change to the world that waits its turn. It has neither function once it has been taken back. */
export interface Write {
  apply?(): void;
  /** Takes back what the plugin could already read. */
  undo?(): void;
}

/** One run of one version of a plugin, from its setup to its end. */
export class Instance {
  readonly candidate: Candidate;
  readonly name: string;
  /** The same for every version of the plugin, and in the order in which plugins first started. */
  readonly rank: number;
  readonly budget: Budget;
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
  /** Is given its lines and its failures, in place of the log and the admins. */
  listener: ((level: 'debug' | 'info' | 'warn' | 'error', text: string) => void) | undefined;

  constructor(candidate: Candidate, rank: number) {
    this.candidate = candidate;
    this.name = candidate.plugin.name;
    this.rank = rank;
    this.budget = candidate.engine?.budget ?? DEFAULT_BUDGET;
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
