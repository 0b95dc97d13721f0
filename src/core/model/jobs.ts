/** The slow work on models, which needs large libraries. The page runs it in workers: see src/engine/models.ts. */
import { loadFigure } from '../character/figure.ts';
import { meshShape } from '../collision/shapes.ts';
import { loadBakedState } from '../lightmap/bake.ts';
import { refineShape } from '../props/refine.ts';
import { loadModel } from './load.ts';

export const modelJobs = { loadModel, meshShape, loadFigure, loadBakedState, refineShape };
export type ModelJobs = typeof modelJobs;
