/** What the system keeps for each character and each model, beyond their components. */

import { headStart } from '../../components/character.ts';
import { objects } from '../../components/store.ts';
import { resource } from '../../src/engine/app.ts';
import { noSuchName } from '../../src/util/errors.ts';
import type { SurfaceMaterial } from '../materials/resolve.ts';
import { FaceState } from './animation/face.ts';
import { Look } from './animation/ik.ts';
import { Playback } from './animation/playback.ts';
import type { CharacterModel } from './model/character-model.ts';

/** All the characters of one model. */
export interface CharacterBatch {
  readonly name: string;
  readonly model: CharacterModel;
  /** For each of the model's submeshes; none where nothing is drawn. */
  readonly materials: SurfaceMaterial[];
  /** This frame's characters are the first `count`. */
  entities: Int32Array;
  count: number;
  /** Names that were asked for and are not in the model. */
  readonly missing: Set<string>;
}

export class AnimationState {
  readonly playback = new Playback();
  readonly look = new Look();
  readonly face: FaceState;
  /** The expression and the line that `face` was last told of. */
  expression: string | undefined = undefined;
  line: string | undefined = undefined;
  visemes: Int8Array | undefined = undefined;
  /** Its pose on the CPU, once that has been needed, and when it was made. */
  pose: Float32Array | undefined = undefined;
  posedFrame = -1;
  /** How far each foot was last moved to meet the floor. */
  readonly footRises = new Float32Array(2);

  constructor(
    readonly entity: number,
    readonly batch: CharacterBatch,
    /** In this frame, nothing fades or eases. */
    readonly firstFrame: number,
  ) {
    this.face = new FaceState(batch.model.face, entity);
    this.playback.idleTime = headStart(entity);
  }
}

/** By entity. A character has one once its model has loaded. */
export const useAnimationStates = resource(() => objects<AnimationState>());

/** A name that the model lacks should not stop a game: it is ignored, with one warning. */
export function warnOfMissing(batch: CharacterBatch, kind: string, name: string, known: Iterable<string>): void {
  if (batch.missing.has(`${kind} ${name}`)) return;
  batch.missing.add(`${kind} ${name}`);
  console.warn(`${batch.name}: ${noSuchName(kind, name, known)}`);
}
