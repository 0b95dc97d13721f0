/**
 * Notices when a prop comes, goes or changes. `setComponent` is heard at once. A write to its columns makes no sound, so
 * each frame looks at the props that are new or were lately written, and at a few of the rest in turn.
 */
import { hasComponent, observe, onAdd, onRemove, onSet } from 'bitecs';
import { bytes, floats } from '../../components/growing.ts';
import { Prop } from '../../components/prop.ts';
import { objects } from '../../components/store.ts';
import { hasMoved, POSE, rememberPose, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { EntitySet } from '../../src/engine/entity-set.ts';
import { InputError } from '../../src/util/errors.ts';
import { createSignal, type Signal } from '../../src/util/signal.ts';

const CHECKS_PER_FRAME = 256;
/** For so long after a write is found, the next is found at once. */
const WATCHED_FRAMES = 240;

export interface PropChanges {
  readonly changed: Signal<number>;
  isProp(entity: number): boolean;
}

export function checkModel({ level }: App, model: string): void {
  if (!Object.hasOwn(level.models, model)) throw new InputError(`Prop.model: "${model}" is not in models`);
}

export function watchProps(app: App): PropChanges {
  const { world } = app;
  const all = app.query(Prop);
  const changed = createSignal<number>();
  /** Each prop as it was last announced. One with no model yet is not. */
  const [models, moves, poses] = [objects<string>(), bytes(), floats(POSE)];
  const [watched, framesLeft] = [new EntitySet(), bytes()];
  let turn = 0;

  const isProp = (entity: number): boolean => models[entity] !== undefined;

  function announce(entity: number): void {
    const model = Prop.model[entity];
    if (model === undefined) return;
    if (model !== models[entity]) {
      // A wrong name leaves the prop as it was.
      Prop.model[entity] = models[entity] as string;
      checkModel(app, model);
      Prop.model[entity] = models[entity] = model;
    }
    moves[entity] = Prop.moves[entity];
    rememberPose(poses, entity);
    changed.emit(entity);
  }

  function watch(entity: number, frames: number): void {
    watched.add(entity);
    framesLeft[entity] = frames;
  }

  const wasWritten = (entity: number): boolean =>
    Prop.model[entity] !== models[entity] ||
    Prop.moves[entity] !== moves[entity] ||
    (moves[entity] === 0 && hasMoved(entity, poses));

  function check(entity: number): void {
    if (!wasWritten(entity) || !hasComponent(world, entity, Prop)) return;
    // Writing to a new prop's columns is only a way to set it up.
    if (framesLeft[entity] !== 1) watch(entity, WATCHED_FRAMES);
    announce(entity);
  }

  app.addSystem('late', 'prop changes', () => {
    for (let left = Math.min(CHECKS_PER_FRAME, all.length); left > 0; left--) {
      turn = turn + 1 < all.length ? turn + 1 : 0;
      check(all[turn]);
    }
    for (let i = watched.size - 1; i >= 0; i = Math.min(i, watched.size) - 1) {
      const entity = watched.list[i];
      check(entity);
      if (--framesLeft[entity] === 0) watched.delete(entity);
    }
  });

  for (const entity of all) if (hasComponent(world, entity, Prop)) announce(entity);
  observe(world, onAdd(Prop), (entity: number) => watch(entity, 1));
  observe(world, onSet(Prop), announce);
  observe(world, onSet(Transform), (entity: number) => void (isProp(entity) && announce(entity)));
  observe(world, onRemove(Prop), (entity: number) => {
    watched.delete(entity);
    if (!isProp(entity)) return;
    models[entity] = undefined;
    changed.emit(entity);
  });
  return { changed, isProp };
}
