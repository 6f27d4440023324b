// Knows nothing of the test runner, so that a benchmark or a script can use it too.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export const NO_BROWSER =
  'No Chrome, Chromium or Edge was found. Install one (on Debian: apt install chromium), or set CHROME_PATH to its program.';

/** Software WebGL, so that every machine draws the same pixels, and none of the browser's own traffic. */
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Otherwise the HUD too would be put together by that slow, emulated GPU.
  '--disable-gpu-compositing',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // Unlike 127.0.0.1, this name is no secure context, just as a LAN address is none.
  '--host-resolver-rules=MAP world.test 127.0.0.1',
  '--no-proxy-server',
];

function usualPlaces(): string[] {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  const within = (folders: (string | undefined)[], programs: string[]): string[] =>
    programs.flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));
  switch (process.platform) {
    case 'win32':
      return within(
        [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA],
        [
          'Google/Chrome/Application/chrome.exe',
          'Chromium/Application/chrome.exe',
          'Microsoft/Edge/Application/msedge.exe',
        ],
      );
    case 'darwin':
      return within(
        ['/Applications', join(homedir(), 'Applications')],
        ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
      );
    default:
      return within(PATH.split(delimiter), [
        // It builds no window around a page, which makes each test much cheaper.
        'chromium-headless-shell',
        'chromium',
        'google-chrome',
        'google-chrome-stable',
        'chromium-browser',
        'microsoft-edge',
      ]);
  }
}

/** The program that CHROME_PATH names, else an installed Chrome, Chromium or Edge. */
export function findBrowser(): string | undefined {
  return process.env.CHROME_PATH || usualPlaces().find((path) => existsSync(path));
}

export async function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  return chromium.launch({ executablePath, args: FLAGS });
}
