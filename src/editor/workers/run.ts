import { wrap } from 'comlink';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Jobs } from './jobs.ts';

/** Runs one job in a worker of its own, which `signal` ends. Its arguments are copied at once. */
export async function inWorker<T>(job: (jobs: Jobs) => Promise<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
  const stopped = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "The editor's worker could not be loaded"));
    signal?.addEventListener('abort', () => reject(signal.reason));
  });
  try {
    return await Promise.race([job(wrap(worker) as unknown as Jobs), stopped]);
  } catch (cause) {
    throw new InputError(messageOf(cause), { cause });
  } finally {
    worker.terminate();
  }
}
