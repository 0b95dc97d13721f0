/** Puts a level on the page: loads it, runs it, and says what went wrong if anything does. */

import { openContext } from '../gl/gpu.ts';
import { createGround, type GroundData } from '../ground/ground.ts';
import { assembleGround } from '../ground/ground-files.ts';
import { type Level, readLevel } from '../level/current.ts';
import { fetchCodeAhead } from '../platform/code.ts';
import { watchContext } from '../platform/context-watch.ts';
import { freePack, isBlocked, linkIsFree, waitForRetry } from '../platform/download.ts';
import { fileFetcher, quickestMap } from '../platform/fetch-file.ts';
import { findLoadingScreen } from '../platform/loading-screen.ts';
import { showProblems } from '../platform/problem-list.ts';
import { workerGroundDecoders } from '../platform/workers/ground.ts';
import { deferred, sleep } from '../util/deferred.ts';
import { DISPOSED, InputError } from '../util/errors.ts';
import type { ReadFile } from '../util/files.ts';
import { createSignal, type Signal } from '../util/signal.ts';
import { type App, createApp, type Plugin } from './app.ts';
import { type Assets, createAssets } from './assets.ts';
import { createFirstFrameGate, firstFrameDue, useWaitingToPlay } from './first-frame.ts';
import { runFrames, showFatalError } from './frames.ts';
import { type Arrival, enteredAt, levelChanges } from './levels.ts';
import { isStaged } from './staged.ts';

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
  /** What it opened on, or what `goToLevel` has opened since. */
  scene: Scene;
  /** Emits when `goToLevel` has changed `scene`, before the new app is made. */
  readonly levelChanged: Signal<void>;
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
    /** Why this browser cannot run the game, if it cannot. See src/build/browsers.ts. */
    unsupported?: string;
  }
}

/** Options that hold only for the level that the page opened on. */
const FIRST_LEVEL_OPTIONS = ['scene', 'view', 'eye', 'target', 'lighting', 'edit'];

/** Loads what an app cannot be made without, and asks for the rest of what its first frame needs. */
async function loadLevel(scene: Scene, assets: Assets): Promise<{ level: Level; ground: GroundData }> {
  const level = typeof scene.level === 'string' ? await readLevel(scene.level, assets.read) : scene.level;
  const downloads: Promise<unknown>[] = [];
  const read: ReadFile = (path) => {
    const file = assets.track(assets.read(scene.read ? path : quickestMap(path)));
    downloads.push(file);
    return file;
  };
  const ground = scene.ground ?? assets.track(assembleGround(level.terrain, read, workerGroundDecoders));
  const arrived = Promise.allSettled(downloads);
  for (const plugin of scene.plugins) plugin.preload?.(level, assets, arrived);
  const [data] = await Promise.all([ground, arrived]);
  return { level, ground: data };
}

export async function openScene(
  scene: Scene,
  assets: Assets,
  options: URLSearchParams,
  canvas: HTMLCanvasElement,
): Promise<App> {
  const loading = loadLevel(scene, assets);
  // Starting the GPU takes long, so it is done while files download.
  const [{ level, ground }] = await Promise.all([loading, sleep(0).then(() => openContext(canvas))]);
  const setup = { level, ground: createGround(ground, level.terrain.layers.length), assets, options, canvas };
  return createApp(setup, scene.plugins);
}

/** A scene on its way to the page. */
interface Opening {
  scene: Scene;
  assets: Assets;
  /** Ends its downloads. */
  downloads: AbortController;
  /** Given for a scene that plays before it is whole: lets the rest stream in. */
  stream?: (after: Promise<void>) => void;
}

/** A player goes on without a file that will not load. To the editor and a staged picture, that is an error. */
function beginOpening(scene: Scene, how: { forPlayer?: boolean; early?: boolean; waits?: () => boolean }): Opening {
  const downloads = new AbortController();
  const streaming = how.early ? deferred() : undefined;
  const began = performance.now();
  const recovery = {
    isBlocked: () => isBlocked(began),
    waitForRetry: (error: unknown) => waitForRetry(error, downloads.signal),
  };
  const read = scene.read ?? fileFetcher(downloads.signal, how.waits);
  const assets = createAssets(read, streaming?.promise, how.forPlayer ? recovery : undefined, linkIsFree);
  return { scene, assets, downloads, stream: streaming?.resolve };
}

export function launch(choose: (options: URLSearchParams) => Scene | Promise<Scene>): void {
  const screen = findLoadingScreen();
  const canvas = document.querySelector('#game') as HTMLCanvasElement;
  const isLost = watchContext(canvas, screen);
  const changesLevel = levelChanges({ prepare: prepareLevel, fade: screen.fade });
  let options = new URLSearchParams(location.search);
  let page: Page | undefined;
  let app: App | undefined;
  let starting: Promise<App> | undefined;

  async function start({ scene, assets, downloads, stream }: Opening): Promise<App> {
    page ??= { scene, stopped: false, levelChanged: createSignal(), reopen };
    const host = page;
    host.stopped = false;
    function adopt(made: App): void {
      pages.set(made, host);
      made.onDispose(() => downloads.abort(DISPOSED));
      stream?.(firstFrameDue(made));
      if (stream) assets.stream(fetchCodeAhead);
    }
    return openScene({ ...scene, plugins: [adopt, changesLevel, ...scene.plugins] }, assets, options, canvas);
  }

  async function open(begin: () => Opening | Promise<Opening>): Promise<void> {
    let bar: ReturnType<typeof setInterval> | undefined;
    let opening: Opening;
    app?.dispose();
    try {
      opening = await begin();
      const { progress } = opening.assets;
      bar = setInterval(() => screen.showProgress(progress.ended / (progress.started + 4)), 50);
      starting = start(opening);
      window.app = app = await starting;
      if (opening.stream) useWaitingToPlay(app).emit();
    } catch (error) {
      if (page) page.stopped = true;
      clearInterval(bar);
      showFatalError(error);
      throw error;
    }
    const gate = createFirstFrameGate(app.assets, screen, Boolean(opening.stream));
    await runFrames(app, page as Page, gate, isLost).finally(() => clearInterval(bar));
    freePack();
  }

  function run(begin: () => Opening | Promise<Opening>): Promise<void> {
    window.ready = open(begin);
    // Its failure is on the page already.
    window.ready.catch(() => {});
    return window.ready;
  }

  function reopen(scene: Scene): Promise<void> {
    return run(() => beginOpening(scene, {}));
  }

  async function prepareLevel(name: string, arrival: Arrival): Promise<() => Promise<App>> {
    const next = new URLSearchParams(options);
    for (const option of FIRST_LEVEL_OPTIONS) next.delete(option);
    next.set('level', name);
    let hasLeft = false;
    const opening = beginOpening(await choose(next), { forPlayer: true, waits: () => hasLeft });
    const { scene, assets } = opening;
    try {
      const { level, ground } = await loadLevel(scene, assets);
      opening.scene = { ...scene, level: enteredAt(level, arrival), ground };
      do await sleep(20);
      while (assets.progress.urgent > 0 && !assets.failure);
      if (assets.failure) throw assets.failure;
    } catch (error) {
      opening.downloads.abort(DISPOSED);
      throw error;
    }
    return async () => {
      // A plugin may ask for another level as it is set up.
      await starting?.catch(() => {});
      hasLeft = true;
      options = next;
      Object.assign(page as Page, { scene }).levelChanged.emit();
      screen.lift('streaming');
      await run(() => opening).catch(() => {});
      return app as App;
    };
  }

  showProblems();
  run(async () => {
    if (window.unsupported) throw new InputError(window.unsupported);
    // The page may have said that this script was slow to come.
    screen.showLoading();
    // A staged picture is shown only when whole.
    const forPlayer = !isStaged(options);
    return beginOpening(await choose(options), { forPlayer, early: forPlayer });
  });
}
