import { checkDats, formatReport, isSound } from '@portalspace/dats/check';
import { openDatFolder } from '@portalspace/dats/node';
import { VERSION } from '../installation.ts';
import { createProgressBar } from '../progress-bar.ts';
import { print } from './output.ts';

export async function checkFolder({ dats: path }: { dats: string }): Promise<void> {
  const dats = await openDatFolder(path);
  const bar = createProgressBar(process.stderr);
  const checkup = await checkDats(dats, (fraction, name) => bar.show(fraction, `Checking ${name}`)).finally(() => {
    bar.close();
    return dats.close();
  });
  const { version, platform, arch } = process;
  await print(formatReport(checkup, `Portalspace ${VERSION} dat check, on Node ${version}, ${platform} ${arch}`));
  if (!isSound(checkup)) process.exitCode = 1;
}
