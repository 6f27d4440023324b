import {
  assertGranted,
  check,
  checkFunction,
  checkMembers,
  isEnding,
  messageOf,
  type Owner,
  Registry,
  type Runner,
} from '@portalspace/plugin-host';
import { type EventData, fits, LINE_LENGTH_MAX } from '@portalspace/protocol';
import type { CommandDefinition } from '@portalspace/sdk';
import type { PlayerHandle } from '../entities/player.ts';
import {
  checkArguments,
  completeArguments,
  foldCase,
  OPTIONS_MAX,
  readArguments,
  usageOf,
  type Vocabulary,
} from './arguments.ts';
import type { Engine } from '../engine.ts';
import type { Names } from '../fields/names.ts';
import { name as nameSchema, prose } from '../schemas.ts';

interface Needs {
  engine: Engine;
  runner: Runner;
  names: Names;
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,31}$/u;

/** The server's own have no owner. */
interface Known {
  name: string;
  item: CommandDefinition;
  owner?: Owner;
}

const mayRun = (player: PlayerHandle, { item: { permission } }: Known): boolean =>
  permission === undefined || player.can(permission);

const describe = ({ name, item }: Known): string => `${usageOf(name, item.args ?? {})}: ${item.help}`;

/** The slash commands, and `/help`, which lists them. */
export class Commands {
  readonly #needs: Needs;
  readonly #vocabulary: Vocabulary;
  readonly #registry = new Registry<CommandDefinition>((name) => `The command /${name}`);
  /** Those of built-in plugins. Like the server's own, they give way to the operator's, so a new release breaks no plugin. */
  readonly #yielding = new Registry<CommandDefinition>((name) => `The command /${name}`);
  readonly #builtIn = new Map<string, Known>();

  constructor(needs: Needs, players: Vocabulary['players']) {
    this.#needs = needs;
    this.#vocabulary = { engine: needs.engine, names: needs.names, players };
    this.addBuiltIn('help', {
      help: 'List the commands, or explain one',
      args: { command: { type: 'text', optional: true } },
      run: ({ player, text }) => this.#help(player as PlayerHandle, text.replace(/^\//, '')),
    });
  }

  addBuiltIn(name: string, item: CommandDefinition): void {
    this.#builtIn.set(name, { name, item });
  }

  add(owner: Owner, givenName: string, definition: CommandDefinition): () => void {
    const name = foldCase(check(nameSchema, givenName, "A command's name").replace(/^\//, ''));
    if (!NAME.test(name))
      throw new Error(`"${givenName}" cannot name a command. Use up to 32 letters, digits, - or _.`);
    checkFunction(definition?.run, `The "run" of /${name}`);
    checkMembers(definition, ['help', 'args', 'permission', 'suggest', 'run'], `/${name}`);
    check(nameSchema.optional(), definition.permission, 'permission');
    checkArguments(definition.args ?? {}, this.#needs.engine);
    if (owner.quota && this.#isServers(name)) assertGranted(owner.quota.rights, 'commands');
    const registry = owner.plugin.candidate.replaceable ? this.#yielding : this.#registry;
    const item = { ...definition, help: check(prose.default(''), definition.help, 'help') };
    const remove = registry.add(owner, name, item);
    // A click on the map could come after a script has removed its command, and reach the one beneath.
    if (!owner.quota || this.#yielding.get(name) || this.#builtIn.has(name)) return remove;
    const { commands } = owner.quota;
    const disown = owner.own(() => commands.delete(name));
    commands.add(name);
    return () => (disown(), remove());
  }

  /** Call from a step. `line` starts with a slash. */
  run(player: PlayerHandle, line: string): void {
    const [word] = line.slice(1).split(/\s/, 1);
    const command = this.#find(word);
    if (!command) return player.tell(`There is no command /${word}. Type /help for a list.`);
    const { name, item, owner } = command;
    if (!mayRun(player, command)) return player.tell(`You may not use /${name}.`);
    const text = line.slice(1 + word.length).trim();
    let args: Record<string, unknown>;
    try {
      args = readArguments(this.#vocabulary, item.args ?? {}, text);
    } catch (error) {
      return player.tell(`${messageOf(error).replace(/\.$/, '')}. Usage: ${usageOf(name, item.args ?? {})}`);
    }
    const code = (): unknown => item.run({ player, args: args as never, text });
    if (!owner) return void code();
    function onFailure(error: unknown): void {
      if (!isEnding(error)) player.notify(`/${name} failed. The server's log has the details.`);
    }
    this.#needs.runner.soon({ owner, what: `/${name}`, code, onFailure });
  }

  complete(player: PlayerHandle, text: string): EventData['completions'] {
    const [start, word, space] = /^\/(\S*)(\s*)/.exec(text) ?? [];
    if (start === undefined) return { text, options: [] };
    const command = this.#find(word);
    const fields = command && mayRun(player, command) ? (command.item.args ?? {}) : undefined;
    const options = space
      ? completeArguments(
          this.#vocabulary,
          fields ?? {},
          text.slice(start.length),
          fields && this.#suggest(command!, player),
        ).map((option) => ({
          ...option,
          text: start + option.text,
        }))
      : this.#listFor(player)
          .filter(({ name }) => name.startsWith(foldCase(word)))
          .map(({ name, item }) => ({ text: `/${name} `, label: `/${name}`, help: item.help }));
    return {
      text,
      usage: fields && prose.parse(describe(command!)),
      options: options.filter((option) => fits(option.text, LINE_LENGTH_MAX)).slice(0, OPTIONS_MAX),
    };
  }

  #suggest({ name, item, owner }: Known, player: PlayerHandle): string[] | undefined {
    if (!item.suggest) return undefined;
    let labels: string[] = [];
    const code = (): unknown => (labels = Array.from(item.suggest!(player), String));
    if (owner) this.#needs.runner.invoke({ owner, what: `the "suggest" of /${name}`, code });
    else code();
    return labels;
  }

  /** Whoever took these over would hear what moderators type, and keep them from acting. */
  #isServers(name: string): boolean {
    return name === 'plugins' || this.#yielding.get(name)?.owner.plugin.name === 'moderation';
  }

  #find(word: string): Known | undefined {
    const name = foldCase(word);
    return this.#registry.get(name) ?? this.#yielding.get(name) ?? this.#builtIn.get(name);
  }

  #listFor(player: PlayerHandle): Known[] {
    return [...this.#builtIn.values(), ...this.#registry.list(), ...this.#yielding.list()]
      .filter((command) => this.#find(command.name) === command && mayRun(player, command))
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  }

  #help(player: PlayerHandle, word: string): void {
    const commands = this.#listFor(player).filter(({ name }) => word === '' || name === foldCase(word));
    if (commands.length === 0) player.tell(`There is no command /${word}. Type /help for a list.`);
    for (const command of commands) player.tell(describe(command));
    for (const [name, field] of word ? Object.entries(commands[0]?.item.args ?? {}) : [])
      if (typeof field === 'object' && field.help) player.tell(`${name}: ${field.help}`);
  }
}
