import { pictureFormat } from '../../formats/picture.ts';
import type { GroundDecoders } from '../../ground/ground-files.ts';
import { loadWorker } from '../code.ts';
import { quickestMap } from '../fetch-file.ts';
import { createPool, type Pool } from './pool.ts';

const NAME = 'The terrain decoder';
/** One for the heightmap, one for each splat map, and one for the masks. */
const MOST_WORKERS = 4;

const forFiles = createPool<GroundDecoders>(NAME, MOST_WORKERS, () =>
  loadWorker((Worker) => new Worker(new URL('./ground-worker.ts', import.meta.url), { type: 'module' })),
);
const forCopies = createPool<GroundDecoders>(NAME, MOST_WORKERS, () =>
  loadWorker((Worker) => new Worker(new URL('./packed-ground-worker.ts', import.meta.url), { type: 'module' })),
);

/** The editor reads the file itself, even where it has a packed copy. */
const poolFor = (path: string, bytes: Uint8Array): Pool<GroundDecoders> =>
  quickestMap(path) !== path && pictureFormat(bytes) !== 'png' ? forCopies : forFiles;

/** Decodes the maps side by side, so that all take the time of one. */
export const workerGroundDecoders: GroundDecoders = {
  heightfield: (path, bytes, terrain) => poolFor(path, bytes)((jobs) => jobs.heightfield(path, bytes, terrain)),
  splatMap: (path, bytes) => poolFor(path, bytes)((jobs) => jobs.splatMap(path, bytes)),
  mask: (path, bytes) => poolFor(path, bytes)((jobs) => jobs.mask(path, bytes)),
};
