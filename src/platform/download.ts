/**
 * Downloads that outlast a bad host or link.
 *
 *   download      tries a few times by itself, and gives up on a connection that has fallen silent
 *   waitForRetry  then names the failure on the page, and resolves when the player or the network is ready again
 *
 * A load that waits for Retry is only a slow load to whoever asked for it, so no caller needs code for it.
 */
import pLimit from 'p-limit';
import { deferred, sleep } from '../util/deferred.ts';
import { InputError, messageOf } from '../util/errors.ts';
import { type OpeningPack, readPack } from './opening-pack.ts';
import { answerProblems, reportProblem } from './problems.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Milliseconds before each further try. */
const PAUSES = [300, 1000, 2500];
/** Seconds of silence after which a download is dropped, the first time and the second. There is no third. */
const SILENCES = [8, 16];
/** How long after the last download the work that it started is taken to be over. */
const SETTLING_MILLISECONDS = 1000;
/** How long the link must have been unused to count as free. One download often leads to another. */
const QUIET_MILLISECONDS = 300;

declare global {
  /** For the opening pack, made before this code came. See src/build/opening-pack.ts. */
  var packRequest: { connection: AbortController; response: Promise<Response> } | undefined;
}

/** The host or the link failed, and may do better later. */
export class NetworkError extends InputError {}

/** Chromium fails a page's requests once about 1,400 are under way. */
const inTurn = pLimit(256);
const network = { chunks: 0, active: 0, lastEnded: 0 };
/** The loads that wait for Retry, and since when. */
const waiting = new Map<unknown, number>();

/** Whether something that failed after the time `since` waits for Retry, and all else has arrived. */
export function isBlocked(since: number): boolean {
  if (waiting.size === 0 || network.active > 0) return false;
  return (
    performance.now() - network.lastEnded > SETTLING_MILLISECONDS && [...waiting.values()].some((time) => time >= since)
  );
}

/** Resolves once nothing is being downloaded. */
export async function linkIsFree(): Promise<void> {
  do await sleep(QUIET_MILLISECONDS / 3);
  while (network.active > 0 || performance.now() - network.lastEnded < QUIET_MILLISECONDS);
}

/**
 * On a slow link a request may queue for long behind others, so it has stalled only if nothing at all arrives.
 * Ticks are counted, not the time, which also passes while the page is busy or asleep.
 */
function watchForStall(seconds: number, onStall: () => void): () => void {
  let [seen, silent] = [network.chunks, 0];
  const timer = setInterval(() => {
    silent = seen === network.chunks ? silent + 1 : 0;
    seen = network.chunks;
    if (silent >= seconds) onStall();
  }, 1000);
  return () => clearInterval(timer);
}

/** The body, with its arrival noted. */
function bodyOf({ body }: Response): ReadableStream<Bytes> | undefined {
  const counter = new TransformStream({
    transform(chunk, stream) {
      network.chunks++;
      stream.enqueue(chunk);
    },
  });
  return body?.pipeThrough(counter);
}

async function whileActive<T>(work: () => Promise<T>): Promise<T> {
  network.active++;
  try {
    return await work();
  } finally {
    network.active--;
    network.lastEnded = performance.now();
  }
}

function openPack({ connection, response }: NonNullable<typeof packRequest>): OpeningPack {
  const opened = readPack(response.then(bodyOf), document.baseURI);
  const stopWatching = watchForStall(SILENCES[0], () => connection.abort());
  whileActive(() => opened.ended).then(stopWatching);
  return opened;
}

const pack = globalThis.packRequest && openPack(globalThis.packRequest);

/** Call once the first level is whole. */
export const freePack = (): void => pack?.forgetTaken();

/** Returns the bytes, or the HTTP status, or what else went wrong. */
async function request(
  url: string,
  cache: RequestCache,
  silence: number,
  signal?: AbortSignal,
): Promise<Bytes | number | 'stalled' | 'failed'> {
  signal?.throwIfAborted();
  const connection = new AbortController();
  const drop = (): void => connection.abort();
  const stopWatching = watchForStall(silence, drop);
  signal?.addEventListener('abort', drop);
  try {
    const response = await fetch(url, { cache, signal: connection.signal });
    network.chunks++;
    return response.ok ? new Uint8Array(await new Response(bodyOf(response)).arrayBuffer()) : response.status;
  } catch {
    signal?.throwIfAborted();
    return connection.signal.aborted ? 'stalled' : 'failed';
  } finally {
    stopWatching();
    signal?.removeEventListener('abort', drop);
  }
}

/** Errors start with `name`. What the host says it does not have is not asked for again. */
export function download(url: string, name: string, signal?: AbortSignal): Promise<Bytes> {
  return whileActive(async () => {
    const packed = pack && (await pack.take(url));
    signal?.throwIfAborted();
    if (packed) return packed;
    for (let tries = 0, stalls = 0; ; tries++) {
      const result = await inTurn(request, url, tries > 0 ? 'reload' : 'default', SILENCES[stalls], signal);
      if (typeof result === 'object') return result;
      if (result === 404) throw new InputError(`${name}: no such file in assets/`);
      const isStatus = typeof result === 'number';
      const message = `${name}: ${isStatus ? `HTTP ${result}` : `the download ${result}`}`;
      if (isStatus && result < 500 && result !== 408 && result !== 429) throw new InputError(message);
      if (result === 'stalled') stalls++;
      if (tries === PAUSES.length || stalls === SILENCES.length) throw new NetworkError(message);
      await sleep(PAUSES[tries]);
    }
  });
}

const retryAll = (): void => answerProblems('Retry');

/** Lists `error` on the page, and resolves at Retry or when the browser is online again. */
export async function waitForRetry(error: unknown, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const { promise, resolve, reject } = deferred();
  const giveUp = (): void => reject(signal?.reason);
  // A file that the host does not have may be gone because the game was updated or moved.
  const reload = error instanceof NetworkError ? undefined : { Reload: () => location.reload() };
  reportProblem({ text: messageOf(error), actions: { Retry: resolve, ...reload } }, signal);
  globalThis.addEventListener?.('online', retryAll);
  signal?.addEventListener('abort', giveUp);
  waiting.set(promise, performance.now());
  try {
    await promise;
  } finally {
    waiting.delete(promise);
    signal?.removeEventListener('abort', giveUp);
  }
}
