import { addComponent, type World } from 'bitecs';
import { bytes, ints } from './store.ts';

/**
 * A placed glTF model; make one with `useProps(app).spawn`. `model` indexes that resource's `modelNames`.
 * The Transform of one that `moves` may be written at any time. The others are moved with `place`.
 */
export const Prop = { model: ints(), moves: bytes() };

export function addProp(world: World, entity: number, model: number, moves: boolean): void {
  Prop.model[entity] = model;
  Prop.moves[entity] = Number(moves);
  addComponent(world, entity, Prop);
}
