/** What the baker needs from Node: threads and an image decoder. */
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import sharp from 'sharp';
import type { DecodeImage } from '../../bake/scene/pictures.ts';
import type { BakeWorker, Workers } from '../../bake/worker.ts';

export const decodeImage: DecodeImage = async (bytes) => {
  const image = sharp(bytes, { ignoreIcc: true }).toColourspace('srgb').ensureAlpha().raw();
  const { data, info } = await image.toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, channels: 4, data: new Uint8Array(data) };
};

/** Runs `work` with a worker in each of `count` threads, and ends them after. */
export async function withThreads<T>(count: number, work: (workers: Workers) => Promise<T>): Promise<T> {
  // A thread does not inherit tsx, so it loads its own.
  const [tsx, entry] = [import.meta.resolve('tsx/esm/api'), new URL('thread.ts', import.meta.url).href];
  const start = `const [tsx, entry] = require('node:worker_threads').workerData;
    import(tsx).then(({ register }) => { register(); return import(entry); });`;
  const threads = Array.from(
    { length: count },
    () => new Worker(start, { eval: true, execArgv: [], workerData: [tsx, entry] }),
  );
  const crash = new Promise<never>((_, reject) => {
    for (const thread of threads) thread.on('error', reject);
  });
  try {
    return await Promise.race([crash, work(threads.map((thread) => wrap<BakeWorker>(nodeEndpoint(thread))))]);
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
