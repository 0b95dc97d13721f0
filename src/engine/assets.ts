/** Loads each file once. Systems ask for what they need, and skip whatever has not arrived yet. */
import { blameFile } from '../core/errors.ts';
import type { ReadFile } from '../core/files.ts';

/** Turns a path into something usable. The function itself is the cache's key, so define it once. */
export type AssetKind<T> = (path: string, read: ReadFile) => Promise<T>;

export interface Asset<T> {
  readonly path: string;
  /** Undefined until it has loaded. */
  value: T | undefined;
  readonly loaded: Promise<T>;
}

export interface Assets {
  readonly read: ReadFile;
  get<T>(kind: AssetKind<T>, path: string): Asset<T>;
  /** Stands something made in code in for a file. */
  provide<T>(kind: AssetKind<T>, path: string, value: T | Promise<T>): Asset<T>;
  /** Counts other work as loading: the bar and `window.ready` wait for it, and its failure is shown. */
  track<T>(work: Promise<T>): Promise<T>;
  /** How many loads have started and how many have ended. */
  readonly progress: { started: number; ended: number };
  /** The first load that failed. */
  readonly failure: unknown;
  /** Resolves when nothing is loading; rejects if something failed. */
  settled(): Promise<void>;
}

export function createAssets(read: ReadFile): Assets {
  const cache = new Map<AssetKind<unknown>, Map<string, Asset<unknown>>>();
  const pending = new Set<Promise<unknown>>();
  const assets = {
    read,
    progress: { started: 0, ended: 0 },
    failure: undefined as unknown,

    get<T>(kind: AssetKind<T>, path: string): Asset<T> {
      return (cache.get(kind)?.get(path) as Asset<T> | undefined) ?? load(kind, path, kind);
    },

    provide: <T>(kind: AssetKind<T>, path: string, value: T | Promise<T>): Asset<T> =>
      load(kind, path, async () => value),

    track<T>(work: Promise<T>): Promise<T> {
      assets.progress.started++;
      const watched = work
        .catch((error: unknown) => {
          assets.failure ??= error;
        })
        .finally(() => {
          pending.delete(watched);
          assets.progress.ended++;
        });
      pending.add(watched);
      return work;
    },

    async settled(): Promise<void> {
      while (pending.size > 0 && !assets.failure) await Promise.race(pending);
      if (assets.failure) throw assets.failure;
    },
  };

  function load<T>(kind: AssetKind<T>, path: string, make: AssetKind<T>): Asset<T> {
    const loaded = blameFile(path, async () => {
      const value = await make(path, read);
      asset.value = value;
      return value;
    });
    const asset: Asset<T> = { path, value: undefined, loaded: assets.track(loaded) };
    cache.set(kind, (cache.get(kind) ?? new Map()).set(path, asset));
    return asset;
  }

  return assets;
}
