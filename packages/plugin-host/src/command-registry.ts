import type { CommandDefinition, Player } from '@portalspace/sdk';
import type { PluginScope } from './scope.ts';

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,31}$/u;
const HELP = 'help';

/** The slash commands, and `/help`, which lists them. */
export class CommandRegistry {
  readonly #commands = new Map<string, { scope: PluginScope; definition: CommandDefinition }>();

  add(scope: PluginScope, givenName: string, definition: CommandDefinition): () => void {
    const name = givenName.replace(/^\//, '').toLowerCase();
    if (!NAME.test(name))
      throw new Error(`"${givenName}" cannot name a command. Use up to 32 letters, digits, - or _.`);
    if (typeof definition?.run !== 'function') throw new Error(`The command /${name} needs { help, run }.`);
    const owner = name === HELP ? 'the server' : this.#commands.get(name)?.scope.name;
    if (owner) throw new Error(`The command /${name} already belongs to ${owner}.`);
    this.#commands.set(name, { scope, definition });
    return () => this.#commands.delete(name);
  }

  /** `line` starts with a slash. */
  run(player: Player, line: string): void {
    const [word] = line.slice(1).split(/\s/, 1);
    const name = word.toLowerCase();
    const command = this.#commands.get(name);
    if (name === HELP) return this.#help(player);
    if (!command) return player.tell(`There is no command /${word}. Type /help for a list.`);
    command.scope.contain(
      `/${name}`,
      () => command.definition.run({ player, text: line.slice(1 + word.length).trim() }),
      () => player.tell(`/${name} failed. The server's log has the details.`),
    );
  }

  #help(player: Player): void {
    const lines = [...this.#commands].map(([name, { definition }]) => `/${name}: ${definition.help}`);
    for (const line of [`/${HELP}: List the commands`, ...lines].toSorted()) player.tell(line);
  }
}
