// The stock Firefox, driven by Puppeteer: Playwright needs a build of its own. It knows nothing of the test runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, launch, type Page } from 'puppeteer-core';

export const NO_FIREFOX =
  'No Firefox was found, or on Linux no Xvfb. Install them (on Debian: apt install firefox-esr xvfb libgl1-mesa-dri libegl1), or set FIREFOX_PATH to its program.';

/** Puppeteer turns off updates and telemetry. These stop what is left of the browser's own traffic. */
const QUIET = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
};

/** Firefox on Linux has WebGL only where it has a display. */
const needsDisplay = process.platform === 'linux';

const onPath = (...programs: string[]): string[] =>
  programs.flatMap((program) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program)));

/** The program that FIREFOX_PATH names, else an installed Firefox, provided that it can draw here. */
export function findFirefox(): string | undefined {
  if (needsDisplay && !onPath('Xvfb').some(existsSync)) return undefined;
  const places = [
    ...onPath('firefox-esr', 'firefox'),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    join(process.env.PROGRAMFILES ?? '', 'Mozilla Firefox/firefox.exe'),
  ];
  return process.env.FIREFOX_PATH || places.find(existsSync);
}

/** Xvfb picks a free display and prints its number. */
async function startDisplay(): Promise<{ name: string; stop(): void }> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
  return { name: `:${String(number).trim()}`, stop: () => void server.kill() };
}

/** `preferences` are those of `about:config`, such as `privacy.resistFingerprinting`. */
export async function launchFirefox(preferences: Record<string, string | number | boolean> = {}): Promise<Browser> {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error(NO_FIREFOX);
  const display = needsDisplay ? await startDisplay() : undefined;
  try {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: !display,
      env: { ...process.env, ...(display && { DISPLAY: display.name, MOZ_ENABLE_WAYLAND: '0' }) },
      timeout: 120_000,
      extraPrefsFirefox: { ...QUIET, 'webgl.force-enabled': true, ...preferences },
    });
    browser.process()!.once('exit', () => display?.stop());
    return browser;
  } catch (error) {
    display?.stop();
    throw error;
  }
}

export interface FirefoxPage {
  /** Puppeteer's, with `keyboard`, `mouse`, `evaluate` and `screenshot({ path })`. */
  page: Page;
  /** Uncaught exceptions and console errors so far. */
  errors: string[];
}

/** Opens a link to a world with storage of its own, and waits until it is drawn. `prepare` runs before the page's scripts. */
export async function openInFirefox(
  browser: Browser,
  link: string,
  { width = 320, height = 240, prepare }: { width?: number; height?: number; prepare?: () => void } = {},
): Promise<FirefoxPage> {
  const page = await (await browser.createBrowserContext()).newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width, height });
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(link);
  await page.waitForSelector('html[data-state="ready"], html[data-state="error"]');
  const failure = await page.evaluate(`document.documentElement.dataset.state === 'error' && document.body.innerText`);
  if (typeof failure === 'string') throw new Error([`The page failed: ${failure}`, ...errors].join('\n'));
  return { page, errors };
}
