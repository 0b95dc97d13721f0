/** Puts a level on the page: loads it, runs it on requestAnimationFrame, and says what went wrong if anything does. */
import { blameFile, InputError, messageOf } from '../core/errors.ts';
import type { ReadFile } from '../core/files.ts';
import { type Level, levelPath, parseLevel } from '../core/level/level.ts';
import { createGround, type GroundData } from '../core/terrain/ground.ts';
import { assembleGround } from '../core/terrain/ground-files.ts';
import { type Curtain, findCurtain } from '../platform/curtain.ts';
import { fetchFile } from '../platform/fetch-file.ts';
import { workerGroundDecoders } from '../platform/ground.ts';
import { type App, createApp, type Plugin } from './app.ts';
import { type Assets, createAssets } from './assets.ts';

/** What to run. */
export interface Scene {
  /** The name of a file in assets/levels, or a level made in code. */
  level: string | Level;
  /** Ground made in code, in place of the level's files. */
  ground?: GroundData;
  /** Where files come from, in place of assets/. */
  read?: ReadFile;
  plugins: Plugin[];
}

/** The page that an app runs on. */
export interface Page {
  /** What it opened on. */
  readonly scene: Scene;
  /** Whether a problem has stopped the app. */
  stopped: boolean;
  /** Ends the running app and starts another on the same canvas. Resolves once that has drawn a complete frame. */
  reopen(scene: Scene): Promise<void>;
}

const pages = new WeakMap<App, Page>();

/** Undefined for an app that `launch` did not start. */
export function pageOf(app: App): Page | undefined {
  return pages.get(app);
}

declare global {
  interface Window {
    /** Resolves once the first complete frame is drawn. */
    ready: Promise<void>;
    /** The running app, for the console and for tests. */
    app: App;
  }
}

export async function openScene(
  scene: Scene,
  assets: Assets,
  options: URLSearchParams,
  canvas: HTMLCanvasElement,
): Promise<App> {
  const level = typeof scene.level === 'string' ? await readLevel(scene.level, assets) : scene.level;
  const read: Assets['read'] = (path) => assets.track(assets.read(path));
  const data = scene.ground ?? (await assets.track(assembleGround(level.terrain, read, workerGroundDecoders)));
  const ground = createGround(data, level.terrain.layers.length);
  return createApp({ level, ground, assets, options, canvas }, scene.plugins);
}

function readLevel(name: string, assets: Assets): Promise<Level> {
  const path = levelPath(name);
  return blameFile(path, async () => parseLevel(await assets.read(path)));
}

function report(curtain: Curtain, error: unknown): void {
  curtain.showProblem(messageOf(error));
  console.error(error instanceof InputError ? error.message : error);
}

/** Runs frames until the app is disposed. Resolves after the first frame in which nothing was left to load. */
function runFrames(app: App, page: Page, curtain: Curtain): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const { progress } = app.assets;
  let last: number | undefined;
  let complete = false;

  function frame(now: number): void {
    if (app.signal.aborted) return;
    const loadsBefore = progress.ended;
    try {
      if (app.assets.failure) throw app.assets.failure;
      // Until all has arrived nothing is on show, and frames would only slow the loading down.
      if (complete || progress.started === loadsBefore) app.step((now - (last ?? now)) / 1000);
    } catch (error) {
      page.stopped = true;
      report(curtain, error);
      reject(error);
      return;
    }
    last = now;
    if (!complete && progress.started === loadsBefore) {
      complete = true;
      curtain.lift();
      resolve();
    }
    requestAnimationFrame(frame);
  }

  const retry = (): void => {
    if (page.stopped) requestAnimationFrame(frame);
    page.stopped = complete = false;
  };
  addEventListener('shaderchange', retry, { signal: app.signal });
  requestAnimationFrame(frame);
  return promise;
}

export function launch(choose: (options: URLSearchParams) => Scene | Promise<Scene>): void {
  const curtain = findCurtain();
  const options = new URLSearchParams(location.search);
  const canvas = document.querySelector('#game') as HTMLCanvasElement;
  let page: Page | undefined;
  let app: App | undefined;

  async function open(chosen: Scene | Promise<Scene>): Promise<void> {
    let bar: ReturnType<typeof setInterval> | undefined;
    app?.dispose();
    try {
      const scene = await chosen;
      const assets = createAssets(scene.read ?? fetchFile);
      bar = setInterval(() => curtain.showProgress(assets.progress.ended / (assets.progress.started + 4)), 50);
      const host = page ?? { scene, stopped: false, reopen: run };
      page = host;
      host.stopped = false;
      const plugins = [(made: App): void => void pages.set(made, host), ...scene.plugins];
      window.app = app = await openScene({ ...scene, plugins }, assets, options, canvas);
    } catch (error) {
      if (page) page.stopped = true;
      clearInterval(bar);
      report(curtain, error);
      throw error;
    }
    await runFrames(app, page, curtain).finally(() => clearInterval(bar));
  }

  function run(scene: Scene | Promise<Scene>): Promise<void> {
    window.ready = open(scene);
    // Its failure is on the page already.
    window.ready.catch(() => {});
    return window.ready;
  }

  run(choose(options));
}
