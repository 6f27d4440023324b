import { Option } from 'commander';

export function datsOption(): Option {
  return new Option('--dats <dir>', 'the folder that holds the dat files')
    .env('PORTALSPACE_DATS')
    .makeOptionMandatory();
}
