import type { Logger } from '@portalspace/common';
import { Journal } from './journal.ts';
import type { Work } from './owner.ts';
import { Reporter } from './reporter.ts';
import { Runner } from './runner.ts';
import type { Scripting } from './scripting.ts';
import { Writes } from './writes.ts';

/** Wires up what runs plugins' code, what undoes its changes and what reports its failures. */
export function createContainment(
  scripting: Scripting,
  log: Logger,
  tellAdmins: (text: string) => void,
): { runner: Runner; journal: Journal; writes: Writes; reporter: Reporter } {
  function ranAway({ owner: { plugin }, what }: Work, why: string): void {
    reporter.trim(plugin.name);
    if (plugin.broken) return;
    plugin.fault = `it was stopped in ${what}: ${why}`;
    // Otherwise it is reported as a failed setup, or when the plugin is disabled.
    if (plugin.state === 'stopping' || plugin.state === 'stopped')
      reporter.announce(plugin.name, `Plugin ${plugin.name} ran on after it was unloaded, and ${plugin.fault}`);
  }
  const journal = new Journal();
  const runner: Runner = new Runner(scripting, journal, {
    failed: ({ owner, what }, error) => reporter.failure(owner.plugin, what, error),
    ranAway,
    warned: (work, warning) => reporter.warning(work, warning),
    unguarded: () => reporter.release(),
  });
  const reporter = new Reporter(log, () => runner.isGuarding || runner.looping !== undefined, tellAdmins);
  return { runner, journal, writes: new Writes(runner, journal), reporter };
}
