/** The slow work on models, which needs large libraries. The page runs it in workers: see src/engine/models.ts. */
import { loadFigure } from '../character/figure.ts';
import { loadModel } from './load.ts';
import { buildLods } from './lods.ts';

export const modelJobs = { loadModel, loadFigure, buildLods };
export type ModelJobs = typeof modelJobs;
