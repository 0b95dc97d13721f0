/** Whole pages in a real browser, from Node: the built site or the dev server. */
import { chromium } from 'playwright';
import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';
import { BROWSER_FLAGS, findBrowser } from '../../src/build/find-browser.ts';

export const launchBrowser = () => chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });

/** A level that the software renderer draws quickly. */
export const SMALL_LEVEL = { version: 1, terrain: { size: [64, 64] }, grass: { density: 4, radius: 12 } };

/**
 * Opens a small page that is closed when the test ends. `files` maps paths below assets/ to a body, or to null for a 404;
 * `replies` maps any addresses to whole replies. `before` is a function, or several, to run in the page first.
 */
export async function openPage(
  browser,
  url,
  { files = {}, replies = {}, before = [], width = 240, height = 160 } = {},
) {
  const page = await browser.newPage({ viewport: { width, height } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(100_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => (message.type() === 'error' || message.text().includes('INVALID_')) && problems.push(message.text()),
  );
  for (const [path, body] of Object.entries(files))
    await page.route(`**/assets/${path}`, (route) => route.fulfill(body === null ? { status: 404 } : { body }));
  for (const [glob, reply] of Object.entries(replies)) await page.route(glob, (route) => route.fulfill(reply));
  for (const script of [before].flat()) await page.addInitScript(script);
  await page.goto(url);
  return { page, problems, ready: () => page.evaluate(() => window.ready) };
}

/** Starts a browser for this file's tests. Returns `open(query, options)`, for the site of build-site.ts. */
export function useBuiltSite() {
  const site = {};
  beforeAll(async () => {
    site.browser = await launchBrowser();
  });
  afterAll(() => site.browser?.close());
  return (query, options) => openPage(site.browser, inject('site') + query, options);
}

/**
 * For `before`. Draws are slow in software, so they are only listed, in `window.draws`, unless `window.isDrawing` is set.
 * Every other GL call is real.
 */
export function skipDraws() {
  const gl = WebGL2RenderingContext.prototype;
  window.draws = [];
  function skip(owner, name) {
    const draw = owner[name];
    owner[name] = function (...args) {
      if (window.draws.length < 1000) window.draws.push(name);
      if (window.isDrawing) draw.apply(this, args);
    };
  }
  for (const name of Object.keys(gl)) if (/^draw(Arrays|Elements|Range)/.test(name)) skip(gl, name);
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (name === 'WEBGL_multi_draw' && extension)
      for (const method in extension) if (!Object.hasOwn(extension, method)) skip(extension, method);
    return extension;
  };
}

/** For `page.evaluate`. Draws the present moment again, for real, and returns its RGBA bytes from the bottom row up. */
export function drawnPixels() {
  const { canvas, step } = window.app;
  const gl = canvas.getContext('webgl2');
  // What is drawn once and kept, such as the land's shadow, is drawn only in a new pipeline.
  if (!window.isDrawing) dispatchEvent(new Event('shaderchange'));
  const wasDrawing = window.isDrawing;
  window.isDrawing = true;
  step(0);
  window.isDrawing = wasDrawing;
  const pixels = new Uint8Array(canvas.width * canvas.height * 4);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}
