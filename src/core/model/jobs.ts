/** The slow work on models, which needs large libraries. The page runs it in workers: see src/engine/models.ts. */
import { loadFigure } from '../character/figure.ts';
import { loadBakedState } from '../lightmap/bake.ts';
import { buildShape } from '../props/shape.ts';
import { loadModel } from './load.ts';
import { buildLods } from './lods.ts';

const refineShape: typeof buildShape = (source, unwraps) => buildShape(source, unwraps, buildLods);

export const modelJobs = { loadModel, loadFigure, buildLods, loadBakedState, refineShape };
export type ModelJobs = typeof modelJobs;
