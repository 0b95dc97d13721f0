import { addComponent, type World } from 'bitecs';
import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { floats, ints, objects, writeVector } from './store.ts';

/** Keeps an entity's position and rotation on a character's joint. The offset is in metres along the joint's axes. */
export const Attachment = { character: ints(), joint: objects<string>(), offset: floats(3), rotation: floats(4) };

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
}
