import { addComponent, entityExists, removeComponent, type World } from 'bitecs';
import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { floats, ints, objects, writeVector } from './store.ts';

/** Keeps an entity's position and rotation on a character's joint. The offset is in metres along the joint's axes. */
export const Attachment = { character: ints(), joint: objects<string>(), offset: floats(3), rotation: floats(4) };

/** By character, all that it was ever given. Some may since have gone, or been passed on. */
const given = objects<Set<number>>();

export function addAttachment(
  world: World,
  entity: number,
  character: number,
  joint: string,
  offset: ReadonlyVec3 = [0, 0, 0],
  rotation: ReadonlyQuat = [0, 0, 0, 1],
): void {
  Attachment.character[entity] = character;
  Attachment.joint[entity] = joint;
  writeVector(Attachment.offset, entity, offset);
  writeVector(Attachment.rotation, entity, rotation);
  addComponent(world, entity, Attachment);
  given[character] = (given[character] ?? new Set<number>()).add(entity);
}

/** For a character that is going. Its id will be used again, and what it carried must not pass to the next. */
export function dropCarried(world: World, character: number): void {
  for (const item of given[character] ?? [])
    if (Attachment.character[item] === character && entityExists(world, item)) removeComponent(world, item, Attachment);
  given[character] = undefined;
}
