// The commands that work on a data folder. Each loads the store only when it runs, so that the others start quickly.
import { Command, Option } from 'commander';
import { type Flags, settingOptions } from '../serve/settings.ts';

/** It finds the data folder and the database as `serve` does. */
export function dataCommand(name: string, description: string, ...settings: ('url' | 'dats')[]): Command {
  const command = new Command(name).description(description);
  for (const option of settingOptions(['data', 'database', ...settings])) command.addOption(option);
  return command;
}

/** For a command that acts on one world. */
export const worldOption = (): Option =>
  new Option('--world <id>', 'a world that the settings file lists (default: the first)');

function userCommand(): Command {
  const load = (): Promise<typeof import('./user.ts')> => import('./user.ts');
  return new Command('user')
    .description('List players, give roles and reset sign-ins, also while the server runs.')
    .addCommand(
      dataCommand('list', 'list every account').action(async (flags: Flags) => (await load()).listUsers(flags)),
    )
    .addCommand(
      dataCommand('grant', 'give a player a role')
        .argument('<name>')
        .argument('<role>', 'player, builder, moderator or admin')
        .action(async (name: string, role: string, flags: Flags) => (await load()).grantRole(name, role, flags)),
    )
    .addCommand(
      dataCommand('reset', "end a player's password and sign-ins, and print a link that signs them in", 'url')
        .argument('<name>')
        .action(async (name: string, flags: Flags) => (await load()).resetUser(name, flags)),
    );
}

function inviteCommand(): Command {
  const load = (): Promise<typeof import('./invite.ts')> => import('./invite.ts');
  return new Command('invite')
    .description('Make, list and revoke invites, also while the server runs.')
    .addCommand(
      dataCommand('create', 'print a new invite link', 'url')
        .argument('[note]', 'whom it is for')
        .option('--expires <time>', 'such as 30m, 12h or 7d (default: never)')
        .action(async (note: string | undefined, flags: Flags) => (await load()).createInvite(note, flags)),
    )
    .addCommand(
      dataCommand('list', 'list the invites that work').action(async (flags: Flags) =>
        (await load()).listInvites(flags),
      ),
    )
    .addCommand(
      dataCommand('revoke', 'stop an invite from letting anyone else in')
        .argument('<code>', 'the code, or its link')
        .action(async (code: string, flags: Flags) => (await load()).revokeInvite(code, flags)),
    );
}

function importCommand(): Command {
  return new Command('import').description('Bring doors, people and portals into a world.').addCommand(
    dataCommand('ace', "read checkouts of ACE's world database, also while the server runs", 'dats')
      .argument('<dir...>', 'later folders go over earlier ones')
      .addOption(worldOption())
      .option('--json', 'print { landblocks, placements, doors, portals }')
      .action(async (folders: string[], flags: Flags) =>
        (await import('./import-ace.ts')).importFolders(folders, flags),
      ),
  );
}

function editsCommand(): Command {
  const load = (): Promise<typeof import('./edits.ts')> => import('./edits.ts');
  return new Command('edits')
    .description('Export and import what builders have made.')
    .addCommand(
      dataCommand('export', 'write every edit to a YAML file, also while the server runs', 'dats')
        .argument('<file>')
        .addOption(worldOption())
        .action(async (file: string, flags: Flags) => (await load()).exportEdits(file, flags)),
    )
    .addCommand(
      dataCommand('import', "add a file's edits to the world. The server must be stopped", 'dats')
        .argument('<file>')
        .addOption(worldOption())
        .option('--replace', 'also remove every edit that the file does not have')
        .action(async (file: string, flags: Flags) => (await load()).takeInEdits(file, flags)),
    );
}

function savesCommand(): Command {
  const load = (): Promise<typeof import('./saves.ts')> => import('./saves.ts');
  const loadFile = (): Promise<typeof import('./saves-file.ts')> => import('./saves-file.ts');
  const world = [
    '--world <id>',
    'the world, as `saves list` names it (default: the one that `serve` would open)',
  ] as const;
  return new Command('saves')
    .description("List the worlds that have saves, give one's to another, and export and import them.")
    .addCommand(
      dataCommand('list', 'list the worlds, also while the server runs')
        .option('--json', 'print [{ id, name, players, values, hasEdits, hasImport, folder, servedAt }]')
        .action(async (flags: Flags) => (await load()).listSaves(flags)),
    )
    .addCommand(
      dataCommand('move', "give one world's saves, edits and import to another. The server must be stopped")
        .argument('<from>')
        .argument('<to>')
        .action(async (from: string, to: string, flags: Flags) => (await load()).moveSaves(from, to, flags)),
    )
    .addCommand(
      dataCommand('export', "write a world's saves to a JSON Lines file, also while the server runs", 'dats')
        .argument('<file>')
        .option(...world)
        .action(async (file: string, flags: Flags) => (await loadFile()).exportSaves(file, flags)),
    )
    .addCommand(
      dataCommand('import', "replace a world's saves with a file's. The server must be stopped", 'dats')
        .argument('<file>')
        .option(...world)
        .action(async (file: string, flags: Flags) => (await loadFile()).importSaves(file, flags)),
    );
}

export function dataCommands(): Command[] {
  const load = (): Promise<typeof import('./backup.ts')> => import('./backup.ts');
  return [
    userCommand(),
    inviteCommand(),
    savesCommand(),
    editsCommand(),
    importCommand(),
    dataCommand(
      'backup',
      'Copy the saves, the imports and the generated world into one file, also while the server runs.',
    )
      .argument('<file>')
      .action(async (file: string, flags: Flags) => (await load()).backUp(file, flags)),
    dataCommand('restore', 'Bring a backup back. The server must be stopped.')
      .argument('<file>')
      .action(async (file: string, flags: Flags) => (await load()).restore(file, flags)),
  ];
}
