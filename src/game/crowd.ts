/** Makes villagers, no two alike. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { addCharacter } from '../../components/character.ts';
import { addTransform, setYaw, Transform } from '../../components/transform.ts';
import type { Random } from '../core/random.ts';
import type { App } from '../engine/app.ts';

/** By day there is no elder among them, so that Grandpa Alder is easy to find. */
const NEIGHBOURS = ['baker', 'fisher', 'shepherd', 'shepherd', 'child'];
export const GUESTS = [...NEIGHBOURS, 'elder'];
/** Light, because they multiply cloth that is pale already. */
const TINTS = ['#ffffff', '#ff9d8a', '#ffd27a', '#a8c0ff', '#b5e0a0', '#f2a8d8', '#9fe0dc', '#ffb878', '#cdb0ff'];

export const pick = <T>(random: Random, list: readonly T[]): T => list[Math.floor(random() * list.length)];

export function spawnFigure(app: App, position: ReadonlyVec3, yaw: number, model: string, tint?: string): number {
  const entity = app.spawn();
  addTransform(app.world, entity, position);
  setYaw(entity, yaw);
  addCharacter(app.world, entity, model, tint);
  return entity;
}

export function spawnStranger(
  app: App,
  position: ReadonlyVec3,
  yaw: number,
  random: Random,
  models = NEIGHBOURS,
): number {
  const entity = spawnFigure(app, position, yaw, pick(random, models), pick(random, TINTS));
  Transform.scale.fill(0.93 + random() * 0.14, entity * 3, entity * 3 + 3);
  return entity;
}
