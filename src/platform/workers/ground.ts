import { type Remote, wrap } from 'comlink';
import { InputError, messageOf } from '../../core/errors.ts';
import type { GroundDecoders } from '../../core/terrain/ground-files.ts';

async function inWorker<T>(job: (decoders: Remote<GroundDecoders>) => Promise<T>): Promise<T> {
  const worker = new Worker(new URL('./ground-worker.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('The terrain decoder could not be loaded'));
  });
  try {
    return await Promise.race([job(wrap(worker)), failed]);
  } catch (cause) {
    throw new InputError(messageOf(cause), { cause });
  } finally {
    worker.terminate();
  }
}

/** Decodes each map in a worker of its own, so that the three take the time of one. */
export const workerGroundDecoders: GroundDecoders = {
  heightfield: (...input) => inWorker((decoders) => decoders.heightfield(...input)),
  splatMap: (...input) => inWorker((decoders) => decoders.splatMap(...input)),
};
