import { runOneJob } from '../../platform/workers/one-job.ts';
import type { Jobs } from './jobs.ts';

/** Runs one job in a worker of its own, which `signal` ends. Its arguments are copied at once. */
export async function inWorker<T>(job: (jobs: Jobs) => Promise<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
  return runOneJob(worker, job, ({ message }) => message ?? "The editor's worker could not be loaded", signal);
}
