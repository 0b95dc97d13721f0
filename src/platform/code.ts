/**
 * Loads a built site's later code: chunks, their styles, and workers.
 *
 * A browser's own `import()` cannot tell of a stall, and Chrome remembers its failure until the page is reloaded. So the
 * build (src/build/chunks.ts) sends each one here, where the code is downloaded like any file and run from a blob.
 * Chunks are named by their contents, so a page never gets another build's.
 */
import { sleep } from '../util/deferred.ts';
import { InputError } from '../util/errors.ts';
import { persist } from '../util/persist.ts';
import { download, NetworkError, waitForRetry } from './download.ts';

/** What the build writes into the page. Names are of files in `folder`. */
export interface ChunkList {
  folder: string;
  /** Those that do not load with the page, each with the chunks that it imports and its style sheets. */
  chunks: Record<string, { imports: string[]; styles: string[] }>;
  /** The files that play may need at any moment, such as the menus'. */
  ahead: string[];
}

declare global {
  /** Stands for `import` in a built site. It is as long, so source maps hold. */
  var __load: (specifier: string) => Promise<unknown>;
}

const listed = globalThis.document?.querySelector('#chunks')?.textContent;
/** Undefined under the dev server and in Node. */
const list: ChunkList | undefined = listed ? JSON.parse(listed) : undefined;
const folder = list && new URL(list.folder, document.baseURI);
const urlOf = (name: string): string => new URL(name, folder).href;

/** Keeps each result, but no failure. */
function cached<T>(make: (name: string) => Promise<T>): (name: string) => Promise<T> {
  const made = new Map<string, Promise<T>>();
  return (name) => {
    const result = made.get(name) ?? make(name);
    if (!made.has(name)) result.catch(() => made.delete(name));
    made.set(name, result);
    return result;
  };
}

async function tryBytes(name: string, base: URL | string | undefined = folder): Promise<Uint8Array<ArrayBuffer>> {
  const gone = new InputError(`${name}: it is no longer on the site. If the game has been updated, reload.`);
  const bytes = await download(new URL(name, base).href, name).catch((error) => {
    throw error instanceof NetworkError ? error : gone;
  });
  // Some hosts answer for a missing file with a page.
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)))) throw gone;
  return bytes;
}

const tryText = cached(async (name) => new TextDecoder().decode(await tryBytes(name)));
const textOf = cached((name) => persist(() => tryText(name), waitForRetry));

/** For WebAssembly that the build has taken out of a chunk, and put `beside` it. */
export const loadBinary = (name: string, beside: string): Promise<Uint8Array> =>
  persist(() => tryBytes(name, beside), waitForRetry);

function blobUrlOf(name: string, code: string): string {
  const parts = [`import.meta.url=${JSON.stringify(urlOf(name))};`, code, `\n//# sourceURL=${urlOf(name)}`];
  return URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }));
}

/** A host's Content-Security-Policy may forbid it. The browser then loads the code, once it is known to be there. */
let allowsBlobs: Promise<unknown> | undefined;
async function scriptUrlOf(name: string, code: string): Promise<string> {
  allowsBlobs ??= import(/* @vite-ignore */ blobUrlOf('probe.js', '')).catch(() => false);
  // Making a blob's address waits for the browser, so a frame that is due goes first.
  await sleep(0);
  return (await allowsBlobs) ? blobUrlOf(name, code) : urlOf(name);
}

const addStyles = cached(async (name) => {
  const style = document.createElement('style');
  style.textContent = (await textOf(name)).replace(/url\((["']?)\.\//g, (_, quote) => `url(${quote}${folder}`);
  document.head.append(style);
});

/** The address from which a chunk is imported. */
const link: (name: string) => Promise<string> = cached(async (name) => {
  const chunk = list?.chunks[name];
  if (!chunk) return urlOf(name);
  const { imports, styles } = chunk;
  const [text, urls] = await Promise.all([textOf(name), Promise.all(imports.map(link)), ...styles.map(textOf)]);
  // After those of its imports, so that they cascade in the order written.
  for (const sheet of styles) await addStyles(sheet);
  const code = imports.reduce(
    (linked, each, i) => linked.replaceAll(`"./${each}"`, () => JSON.stringify(urls[i])),
    text,
  );
  return scriptUrlOf(name, code);
});

globalThis.__load = (specifier) => link(specifier.replace('./', '')).then((url) => import(/* @vite-ignore */ url));

/** Downloads what play may need later, so that it works offline and after a redeploy. A failure can wait until then. */
export async function fetchCodeAhead(): Promise<void> {
  await Promise.allSettled(list?.ahead.map(tryText) ?? []);
}

const workerUrlOf = cached(async (name) => {
  const code = await textOf(name);
  // The chunks of a worker that has several import it by its own address.
  return /\b(from|import\(?)\s*["'`]\.\//.test(code) ? urlOf(name) : scriptUrlOf(name, code);
});

/**
 * Downloads a worker's code once, and resolves to a function that starts one with no further download. The bundler finds
 * workers by how they are written, so write:
 * `loadWorker((Worker) => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }))`.
 */
export async function loadWorker(create: (kind: typeof Worker) => Worker): Promise<() => Worker> {
  if (!list) return () => create(Worker);
  class Address {
    constructor(readonly url: URL | string) {}
  }
  const { url } = create(Address as unknown as typeof Worker) as unknown as Address;
  const script = await workerUrlOf(`${url}`.replace(/.*\//, ''));
  return () => new Worker(script, { type: 'module' });
}
