import type { Browser, BrowserContext, Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, afterEach, beforeEach } from 'vitest';
import { findBrowser, launchBrowser, NO_BROWSER } from './launch-browser.ts';
import { drawThriftily } from './thrift.ts';

/** Only catches hangs: software rendering on a busy machine is slow. */
export const PATIENCE_MS = 60_000;

export interface PageOptions {
  /** Added to the link's own parameters. */
  query?: Record<string, string>;
  width?: number;
  height?: number;
  /** As a phone, with a touch screen and no mouse. */
  touch?: boolean;
  /** Opens another tab of the same browser profile. Otherwise each page has storage of its own. */
  beside?: Page;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

export interface Screenshot {
  width: number;
  height: number;
  /** RGB, top row first. */
  data: Uint8Array;
  /** The colour at u, v: 0 to 1 from the top left. */
  at(u: number, v: number): [number, number, number];
}

const errorsByPage = new WeakMap<Page, string[]>();

/** Uncaught exceptions and console errors so far. */
export const errorsOf = (page: Page): string[] => errorsByPage.get(page) ?? [];

/**
 * Call at the top of a test file, or of a `describe`. Its tests share one browser, and their pages close after each.
 * Without a browser they are skipped, except under CI, where they fail.
 */
export function useBrowser(): (link: string, options?: PageOptions) => Promise<Page> {
  let launching: Promise<Browser> | undefined;
  const contexts: BrowserContext[] = [];

  beforeEach(({ skip }) => {
    if (findBrowser()) return;
    if (process.env.CI) throw new Error(NO_BROWSER);
    console.warn(`Skipped. ${NO_BROWSER}`);
    skip(NO_BROWSER);
  });
  afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));
  afterAll(async () => (await launching)?.close());

  return async (link, { query = {}, width = 320, height = 240, touch = false, beside, prepare } = {}) => {
    const browser = await (launching ??= launchBrowser());
    const context =
      beside?.context() ??
      (await browser.newContext({
        viewport: { width, height },
        ignoreHTTPSErrors: true,
        hasTouch: touch,
        isMobile: touch,
        reducedMotion: 'reduce',
      }));
    if (!beside) contexts.push(context);
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const errors: string[] = [];
    errorsByPage.set(page, errors);
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.addInitScript(drawThriftily);
    await prepare?.(page);
    await page.goto(withQuery(link, { renderer: 'gl', ...query }));
    return page;
  };
}

export function withQuery(link: string, query: Record<string, string>): string {
  const url = new URL(link);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

/** Waits for `<html data-state>`. An unwanted `error` fails at once, with what the page says. */
export async function waitForState(page: Page, state: 'loading' | 'ready' | 'reconnecting' | 'error'): Promise<void> {
  await page.waitForSelector(`html[data-state="${state}"], html[data-state="error"]`);
  if (state !== 'error' && (await page.getAttribute('html', 'data-state')) === 'error') {
    throw new Error([`The page failed: ${await page.innerText('body')}`, ...errorsOf(page)].join('\n'));
  }
}

export async function takeScreenshot(page: Page): Promise<Screenshot> {
  await page.evaluate('setDrawing(true)');
  const image = sharp(await page.screenshot());
  await page.evaluate('setDrawing(false)');
  const { data, info } = await image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const pixel = (fraction: number, size: number): number => Math.min(size - 1, Math.floor(fraction * size));
  return {
    width,
    height,
    data,
    at(u, v) {
      const start = (pixel(v, height) * width + pixel(u, width)) * 3;
      return [data[start], data[start + 1], data[start + 2]];
    },
  };
}
