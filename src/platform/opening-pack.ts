/**
 * Reads the opening pack (src/formats/packed.ts) as it arrives. It only saves time: if it fails, each file that it has
 * not brought is downloaded by itself.
 */
import type { PackIndex } from '../formats/packed.ts';
import { type Deferred, deferred } from '../util/deferred.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export interface OpeningPack {
  /** A copy of the file at `url` once it has come, or nothing if it is not coming. */
  take(url: string): Promise<Bytes | undefined>;
  /** Frees the files that have been taken. */
  forgetTaken(): void;
  /** Resolves at its end, whole or not. */
  readonly ended: Promise<void>;
}

/** Returns the function that resolves to the stream's next bytes. */
function byteReader(stream?: ReadableStream<Bytes>): (length: number) => Promise<Bytes> {
  const reader = stream?.getReader();
  let left: Bytes = new Uint8Array();
  return async (length) => {
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; ) {
      if (left.length === 0) {
        const next = (await reader?.read())?.value;
        if (!next) throw new Error('The pack is cut short');
        left = next;
      }
      const part = left.subarray(0, length - at);
      bytes.set(part, at);
      at += part.length;
      left = left.subarray(part.length);
    }
    return bytes;
  };
}

/** `base` is what its addresses are relative to. */
export function readPack(body: Promise<ReadableStream<Bytes> | undefined>, base: string): OpeningPack {
  const files = new Map<string, Deferred<Bytes | undefined>>();
  const taken = new Set<string>();
  const listed = deferred();

  async function read(): Promise<void> {
    const next = byteReader((await body)?.pipeThrough(new DecompressionStream('deflate')));
    const length = new DataView((await next(4)).buffer).getUint32(0, true);
    const index: PackIndex = JSON.parse(new TextDecoder().decode(await next(length)));
    const coming = index.map(([address, size]) => ({
      url: new URL(address, base).href,
      size,
      file: deferred<Bytes | undefined>(),
    }));
    for (const { url, file } of coming) files.set(url, file);
    listed.resolve();
    for (const { size, file } of coming) file.resolve(await next(size));
  }

  function end(): void {
    listed.resolve();
    for (const file of files.values()) file.resolve(undefined);
  }

  return {
    ended: read().then(end, end),
    async take(address) {
      await listed.promise;
      const url = new URL(address, base).href;
      const bytes = await files.get(url)?.promise;
      if (bytes) taken.add(url);
      return bytes?.slice();
    },
    forgetTaken() {
      for (const url of taken) files.delete(url);
    },
  };
}
