import { inflate, isDeflated, PACKED_MAP } from '../formats/packed.ts';
import { blameFile } from '../util/errors.ts';
import type { ReadFile } from '../util/files.ts';
import { persist } from '../util/persist.ts';
import { addressOf } from './addresses.ts';
import { download, NetworkError, waitForRetry } from './download.ts';

/** What src/build/pack-assets.ts has made copies of. */
const packed = new Set<string>(JSON.parse(globalThis.document?.querySelector('#packed')?.textContent ?? '[]'));

/** The path to read for a heightmap or splat map that goes to `groundDecoders`. */
export const quickestMap = (path: string): string => (packed.has(path + PACKED_MAP) ? path + PACKED_MAP : path);

/**
 * Reads files below assets/, which stands beside the page wherever that is hosted, until `signal` aborts. A file that the
 * host lacks is an error. One that the network fails to bring waits for Retry, or is an error too while `waits` says no.
 */
export function fileFetcher(signal?: AbortSignal, waits = (): boolean => true): ReadFile {
  return async (path) => {
    const bytes = await persist(
      () => download(addressOf(path, packed.has(path)), path, signal),
      (error) => (error instanceof NetworkError && waits() ? waitForRetry(error, signal) : Promise.reject(error)),
    );
    // A map is unpacked by a worker, and what comes from the opening pack is inflated already.
    const inflates = packed.has(path) && !path.endsWith(PACKED_MAP) && isDeflated(bytes);
    return inflates ? blameFile(path, () => inflate(bytes)) : bytes;
  };
}

export const fetchFile = fileFetcher();
