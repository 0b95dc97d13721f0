/** The slow work on models, which needs large libraries. The page runs it in workers: see systems/models/models.ts. */

import { loadModel } from '../../src/formats/gltf/load.ts';
import { loadKeptState } from '../baked-light/kept-state.ts';
import { bakePoses } from '../characters/model/baked-poses.ts';
import { loadCharacterModel } from '../characters/model/character-model.ts';
import { modelShape } from '../collision/shapes.ts';
import { makePropMesh } from '../props/model/refine.ts';

export const modelJobs = { loadModel, modelShape, loadCharacterModel, bakePoses, loadKeptState, makePropMesh };
export type ModelJobs = typeof modelJobs;
