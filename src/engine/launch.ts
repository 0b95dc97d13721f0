/** Puts a level on the page: loads it, runs it on requestAnimationFrame, and says what went wrong if anything does. */
import { InputError, messageOf } from '../core/errors.ts';
import type { ReadFile } from '../core/files.ts';
import { type Level, readLevel } from '../core/level/level.ts';
import { createGround, type GroundData } from '../core/terrain/ground.ts';
import { assembleGround } from '../core/terrain/ground-files.ts';
import { type Curtain, findCurtain } from '../platform/curtain.ts';
import { fetchFile } from '../platform/fetch-file.ts';
import { workerGroundDecoders } from '../platform/workers/ground.ts';
import { type App, createApp, type Plugin } from './app.ts';
import { type Assets, createAssets } from './assets.ts';
import { isStaged } from './camera.ts';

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
  const level = typeof scene.level === 'string' ? await readLevel(scene.level, assets.read) : scene.level;
  const read: Assets['read'] = (path) => assets.track(assets.read(path));
  const data = scene.ground ?? (await assets.track(assembleGround(level.terrain, read, workerGroundDecoders)));
  const ground = createGround(data, level.terrain.layers.length);
  return createApp({ level, ground, assets, options, canvas }, scene.plugins);
}

function report(curtain: Curtain, error: unknown): void {
  curtain.showProblem(messageOf(error));
  console.error(error instanceof InputError ? error.message : error);
}

const CONTEXT_LOST = 'The browser has reset the graphics. Play goes on when they are back; if they stay away, reload.';

/** Returns a function that says whether the context is lost. It outlives each app, as the context does. */
function watchContext(canvas: HTMLCanvasElement): () => boolean {
  let isLost = false;
  canvas.addEventListener('webglcontextlost', (event) => {
    // Between two apps, no renderer is there to ask for it back.
    event.preventDefault();
    isLost = true;
  });
  canvas.addEventListener('webglcontextrestored', () => {
    isLost = false;
  });
  return () => isLost;
}

/**
 * Runs frames until the app is disposed. Resolves after the first frame in which nothing was left to load.
 * With `early`, play starts before that, as soon as what is urgent has arrived.
 */
function runFrames(app: App, page: Page, curtain: Curtain, early: boolean, isLost: () => boolean): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const { progress } = app.assets;
  let last: number | undefined;
  let state: 'loading' | 'streaming' | 'lifted' = 'loading';

  function frame(now: number): void {
    // Whoever waits for an app that was replaced while it loaded gets the one that replaced it.
    if (app.signal.aborted) return void resolve(window.ready);
    const ended = progress.ended;
    if (isLost()) {
      curtain.showProblem(CONTEXT_LOST);
      state = 'loading';
    }
    const playing = !isLost() && (state !== 'loading' || (early ? progress.urgent === 0 : progress.started === ended));
    try {
      if (app.assets.failure) throw app.assets.failure;
      if (playing) app.step((now - (last ?? now)) / 1000);
    } catch (error) {
      page.stopped = true;
      report(curtain, error);
      reject(error);
      return;
    }
    last = now;
    if (playing && state !== 'lifted') {
      if (progress.started === ended) state = 'lifted';
      else if (early) state = 'streaming';
      if (state !== 'loading') curtain.lift(state);
      if (state === 'lifted') resolve();
    }
    requestAnimationFrame(frame);
  }

  const retry = (): void => {
    if (page.stopped) requestAnimationFrame(frame);
    page.stopped = false;
    state = 'loading';
  };
  addEventListener('shaderchange', retry, { signal: app.signal });
  requestAnimationFrame(frame);
  return promise;
}

/** Resolves a frame after the urgent assets are in. It does not wait for the app, whose plugins may be waiting for it. */
async function firstFrameOver(progress: Assets['progress']): Promise<void> {
  do await new Promise(requestAnimationFrame);
  while (progress.urgent > 0);
  await new Promise(requestAnimationFrame);
}

export function launch(choose: (options: URLSearchParams) => Scene | Promise<Scene>): void {
  const curtain = findCurtain();
  const options = new URLSearchParams(location.search);
  const canvas = document.querySelector('#game') as HTMLCanvasElement;
  const isLost = watchContext(canvas);
  let page: Page | undefined;
  let app: App | undefined;

  async function open(chosen: Scene | Promise<Scene>): Promise<void> {
    let bar: ReturnType<typeof setInterval> | undefined;
    // A picture that is staged, or replaces another, is shown only when whole.
    const early = !app && !isStaged(options);
    const streaming = Promise.withResolvers<void>();
    app?.dispose();
    try {
      const scene = await chosen;
      // A new function each time: workers' downloads are kept by it, and must not pass from one app to the next.
      const read: ReadFile = scene.read ?? ((path) => fetchFile(path));
      const assets = createAssets(read, early ? streaming.promise : undefined);
      bar = setInterval(() => curtain.showProgress(assets.progress.ended / (assets.progress.started + 4)), 50);
      const host = page ?? { scene, stopped: false, reopen: run };
      page = host;
      host.stopped = false;
      const adopt = (made: App): void => {
        pages.set(made, host);
        streaming.resolve(firstFrameOver(assets.progress));
      };
      const plugins = [adopt, ...scene.plugins];
      window.app = app = await openScene({ ...scene, plugins }, assets, options, canvas);
    } catch (error) {
      if (page) page.stopped = true;
      clearInterval(bar);
      report(curtain, error);
      throw error;
    }
    await runFrames(app, page, curtain, early, isLost).finally(() => clearInterval(bar));
  }

  function run(scene: Scene | Promise<Scene>): Promise<void> {
    window.ready = open(scene);
    // Its failure is on the page already.
    window.ready.catch(() => {});
    return window.ready;
  }

  run(choose(options));
}
