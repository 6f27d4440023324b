import { parseId, Refusal } from '@portalspace/common';
import { Command, Option } from 'commander';
import { exportImages } from './dat-export.ts';
import { listRecords } from './dat-ls.ts';
import { showRecord } from './dat-show.ts';
import { datsOption } from './dats-option.ts';

function recordId(text: string): number {
  const id = parseId(text);
  if (id !== undefined) return id;
  throw new Refusal(`${JSON.stringify(text)} is not a record id. Write it in hex, as 0x06000012.`);
}

export function datCommand(): Command {
  const dat = new Command('dat').description('look inside dat files');
  dat
    .command('ls')
    .description('list the records of one dat file')
    .argument('<file>', 'a dat file')
    .option('--json', 'print [{ id, length, sha256 }]')
    .action(listRecords);
  dat
    .command('show')
    .description('print a parsed record as JSON')
    .argument('<id>', 'a record id, such as 0x02000001', recordId)
    .addOption(datsOption())
    .addOption(new Option('--from <dat>', 'where to look, for an id that both dats have').choices(['portal', 'cell']))
    .action(showRecord);
  dat
    .command('export')
    .description('save images as <id>.png')
    .argument('<id...>', 'RenderSurface, SurfaceTexture or Surface ids')
    .addOption(datsOption())
    .requiredOption('--out <dir>', 'the folder to write to')
    .action((ids: string[], options: { dats: string; out: string }) => exportImages(ids.map(recordId), options));
  dat
    .command('check')
    .description('parse every record, list damage and gaps, and compare retail files with what is published of them')
    .addOption(datsOption())
    // Loaded only here, since it carries the list of facts.
    .action(async (options: { dats: string }) => (await import('./dat-check.ts')).checkFolder(options));
  return dat;
}
