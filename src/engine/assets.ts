/**
 * Loads each file once. Systems ask for what they need, and skip whatever has not arrived yet.
 * What the first frame needs has the network to itself; everything else streams in after it.
 */
import { sleep } from '../util/deferred.ts';
import { blameFile } from '../util/errors.ts';
import type { ReadFile } from '../util/files.ts';
import { persist } from '../util/persist.ts';

/** Turns a path into something usable. The function itself is the cache's key, so define it once. */
export type AssetKind<T> = (path: string, read: ReadFile) => Promise<T>;

/** A file that is loading, or has loaded. */
export interface Asset<T> {
  readonly path: string;
  /** Undefined until it has loaded. */
  value: T | undefined;
  readonly loaded: Promise<T>;
}

/** An app's files, each loaded once. */
export interface Assets {
  readonly read: ReadFile;
  /** An `urgent` asset holds up the first frame. */
  get<T>(kind: AssetKind<T>, path: string, priority?: 'urgent'): Asset<T>;
  /** A file that has been asked for already. */
  peek<T>(kind: AssetKind<T>, path: string): Asset<T> | undefined;
  /** Has the next `get` of any kind load the file again. */
  forget(path: string): void;
  /** Stands something made in code in for a file. */
  provide<T>(kind: AssetKind<T>, path: string, value: T | Promise<T>): Asset<T>;
  /** Counts other work as loading: the bar and `window.ready` wait for it, and its failure is shown. */
  track<T>(work: Promise<T>): Promise<T>;
  /** The same for work that starts when streaming does. What is large and out of view can go `last`, after the rest. */
  stream<T>(work: () => Promise<T>, priority?: 'last'): Promise<T>;
  /** Whether play starts before what streams has arrived. If not, the first frame waits for it all. */
  readonly playsEarly: boolean;
  /** How many loads have started and ended, and how many of the urgent and the last have not ended. */
  readonly progress: { started: number; ended: number; urgent: number; last: number };
  /** The first load that failed. */
  readonly failure: unknown;
  /** Resolves when nothing is loading; rejects if something failed. */
  settled(): Promise<void>;
  /** Whether the loads that are left wait for the player's Retry. Nothing should hold up play for them then. */
  readonly blocked: boolean;
  /** Resolves to true once `work` has, or to false if loading is `blocked` first. */
  unlessBlocked(work: Promise<unknown>): Promise<boolean>;
}

/** How a page goes on without an asset. Without this, the first that fails is the app's `failure`. */
export interface Recovery {
  /** Resolves when the asset is worth another try. */
  waitForRetry(error: unknown): Promise<void>;
  isBlocked(): boolean;
}

const [POLLING_MILLISECONDS, STILL_POLLS] = [100, 10];

/** Streaming starts when `streaming` resolves, or at once. What goes last then waits for `isFree` and the rest. */
export function createAssets(
  read: ReadFile,
  streaming?: Promise<void>,
  recovery?: Recovery,
  isFree?: () => Promise<void>,
): Assets {
  let blocked = false;
  const cache = new Map<AssetKind<unknown>, Map<string, Asset<unknown>>>();
  /** Calls of `settled` that wait for the next load to end. */
  const waiting: (() => void)[] = [];
  const assets = {
    read,
    playsEarly: streaming !== undefined,
    progress: { started: 0, ended: 0, urgent: 0, last: 0 },
    failure: undefined as unknown,

    get<T>(kind: AssetKind<T>, path: string, priority?: 'urgent'): Asset<T> {
      return assets.peek(kind, path) ?? load(kind, path, kind, priority ? hurry : streamAsset);
    },

    peek: <T>(kind: AssetKind<T>, path: string): Asset<T> | undefined =>
      cache.get(kind)?.get(path) as Asset<T> | undefined,

    forget(path: string): void {
      for (const byPath of cache.values()) byPath.delete(path);
    },

    provide: <T>(kind: AssetKind<T>, path: string, value: T | Promise<T>): Asset<T> =>
      load(kind, path, async () => value, hurry),

    stream<T>(work: () => Promise<T>, priority?: 'last'): Promise<T> {
      if (!streaming || !priority) return assets.track(streaming ? streaming.then(work) : work());
      assets.progress.last++;
      return assets.track(
        streaming
          .then(isFree)
          .then(othersDone)
          .then(work)
          .finally(() => assets.progress.last--),
      );
    },

    track<T>(work: Promise<T>): Promise<T> {
      assets.progress.started++;
      work
        .catch((error: unknown) => {
          assets.failure ??= error;
        })
        .finally(() => {
          assets.progress.ended++;
          for (const wake of waiting.splice(0)) wake();
        });
      return work;
    },

    async settled(): Promise<void> {
      const { progress } = assets;
      while (progress.ended < progress.started && !assets.failure)
        await new Promise<void>((wake) => waiting.push(wake));
      if (assets.failure) throw assets.failure;
    },

    /** It stays true through a Retry, which must not stop play again. */
    get blocked(): boolean {
      blocked = assets.progress.ended < assets.progress.started && (blocked || recovery?.isBlocked() === true);
      return blocked;
    },

    async unlessBlocked(work: Promise<unknown>): Promise<boolean> {
      const done = work.then(() => true);
      if (!recovery) return done;
      do if (await Promise.race([done, sleep(250)])) return true;
      while (!recovery.isBlocked());
      return false;
    },
  };

  /** One of them may itself wait for what goes last, so this also ends once they stand still. */
  async function othersDone(): Promise<void> {
    const { progress } = assets;
    for (let still = 0; still < STILL_POLLS && progress.ended + progress.last < progress.started; ) {
      const { ended } = progress;
      await sleep(POLLING_MILLISECONDS);
      still = ended === progress.ended ? still + 1 : 0;
    }
  }

  function streamAsset<T>(work: () => Promise<T>): Promise<T> {
    return assets.stream(recovery ? () => persist(work, recovery.waitForRetry) : work);
  }

  function hurry<T>(work: () => Promise<T>): Promise<T> {
    assets.progress.urgent++;
    return assets.track(work().finally(() => assets.progress.urgent--));
  }

  function load<T>(kind: AssetKind<T>, path: string, make: AssetKind<T>, start: Assets['stream']): Asset<T> {
    const loaded = start(() =>
      blameFile(path, async () => {
        const value = await make(path, read);
        asset.value = value;
        return value;
      }),
    );
    const asset: Asset<T> = { path, value: undefined, loaded };
    cache.set(kind, (cache.get(kind) ?? new Map()).set(path, asset));
    return asset;
  }

  return assets;
}
