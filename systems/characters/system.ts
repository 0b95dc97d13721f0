/** Loads each character's model and advances its animation. */

import { hasComponent, observe, onRemove } from 'bitecs';
import { Character } from '../../components/character.ts';
import { Attachment, Parent } from '../../components/parent.ts';
import { objects } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import type { App } from '../../src/engine/app.ts';
import type { Clock } from '../../src/engine/clock.ts';
import { placeEntities } from '../../src/level/place.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { InputError, noSuchName } from '../../src/util/errors.ts';
import { withRoom } from '../../src/util/grow.ts';
import { useCharacterModels } from '../models/models.ts';
import { animate } from './animation/animate.ts';
import { advanceFastPath, resetFastPath } from './animation/fast-path.ts';
import { usePoser } from './animation/poser.ts';
import { followJoint } from './attach.ts';
import { loadMaterials } from './drawing/materials.ts';
import { characterPainter } from './drawing/painter.ts';
import { type ClipEvent, useClipEvents } from './events.ts';
import { AnimationState, type CharacterBatch, useAnimationStates } from './state.ts';

export interface CharacterSystem {
  update(time: Clock): void;
  painter: PainterSetup;
}

async function loadBatch(app: App, name: string): Promise<CharacterBatch> {
  const model = await useCharacterModels(app)(name).loaded;
  for (const { path, components } of placeEntities(app.level)) {
    if (components.Character?.model !== name) continue;
    const [clip, expression] = [components.Animator?.clip, components.Face?.expression] as (string | undefined)[];
    const { byName } = model.animation;
    const { expressionNames } = model.face;
    if (clip !== undefined && !byName.has(clip))
      throw new InputError(`${path}.Animator.clip: ${noSuchName('clip', clip, byName.keys())}`);
    for (const node of Object.keys(components.Character.nodes ?? {}))
      if (!model.skeleton.names.includes(node))
        throw new InputError(`${path}.Character.nodes: ${noSuchName('node', node, model.skeleton.names)}`);
    if (expression !== undefined && !expressionNames.includes(expression))
      throw new InputError(`${path}.Face.expression: ${noSuchName('expression', expression, expressionNames)}`);
  }
  const materials = app.canvas ? await loadMaterials(app, name, model) : [];
  return { name, model, materials, entities: new Int32Array(0), count: 0, missing: new Set() };
}

export function createCharacterSystem(app: App): CharacterSystem {
  const characters = app.query(Character, Transform);
  const attached = app.query(Attachment, Parent);
  const [states, poser] = [useAnimationStates(app), usePoser(app)];
  const batches: CharacterBatch[] = [];
  const events: ClipEvent[] = [];
  /** Null while it loads. */
  const batchNamed = new Map<string, CharacterBatch | null>();
  /** By entity, so that the fast path never reads an `AnimationState`. */
  const batchOf = objects<CharacterBatch>();
  /** Their states are let go in the next update, since this frame may still draw them. */
  const removed: number[] = [];
  observe(app.world, onRemove(Character), (entity: number) => void removed.push(entity));

  function request(name: string): void {
    batchNamed.set(name, null);
    const loading = loadBatch(app, name).then((batch) => {
      batches.push(batch);
      batchNamed.set(name, batch);
    });
    app.assets.track(loading);
  }

  function assignModel(entity: number): CharacterBatch | undefined {
    const name = Character.model[entity] ?? '';
    if (!batchNamed.has(name)) request(name);
    const batch = batchNamed.get(name) ?? undefined;
    resetFastPath(entity);
    Walker.driven[entity] = 0;
    batchOf[entity] = batch;
    states[entity] = batch && new AnimationState(entity, batch, app.time.frame);
    Character.fresh[entity] = 0;
    return batch;
  }

  function releaseRemoved(): void {
    for (let entity = removed.pop(); entity !== undefined; entity = removed.pop())
      if (!app.has(entity) || !hasComponent(app.world, entity, Character)) states[entity] = batchOf[entity] = undefined;
  }

  function moveCharacters(time: Clock): void {
    for (let i = 0; i < batches.length; i++) batches[i].count = 0;
    for (let i = 0; i < characters.length; i++) {
      const entity = characters[i];
      let batch = batchOf[entity];
      if (!batch || Character.fresh[entity] || batch.name !== Character.model[entity]) batch = assignModel(entity);
      if (!batch) continue;
      if (batch.count === batch.entities.length) batch.entities = withRoom(batch.entities, batch.count + 1);
      batch.entities[batch.count++] = entity;
      if (advanceFastPath(entity, batch.model.animation, time)) continue;
      const state = states[entity] as AnimationState;
      animate(app.world, state, time);
      if (state.playback.events.length > 0)
        for (const event of state.playback.events.splice(0)) events.push({ ...event, entity });
    }
  }

  function announce(): void {
    if (events.length === 0) return;
    for (const event of events.splice(0)) if (app.has(event.entity)) useClipEvents(app).emit(event);
  }

  function moveAttachments(): void {
    for (let i = 0; i < attached.length; i++) {
      const character = Parent.entity[attached[i]];
      const state = states[character];
      if (state && hasComponent(app.world, character, Character)) followJoint(app.world, attached[i], state, poser);
    }
  }

  new Set(characters.flatMap((entity) => Character.model[entity] ?? [])).forEach(request);
  return {
    update(time) {
      releaseRemoved();
      moveCharacters(time);
      moveAttachments();
      announce();
    },
    painter: (gpu) => characterPainter(gpu, app, batches),
  };
}
