import { addComponent, type World } from 'bitecs';
import { bytes, floats, objects } from './store.ts';

/** Whatever a model has no blendshapes for is left out. */
export const Face = {
  /** happy, laughing, sad, worried, angry, surprised, thinking, or one of the model's own. A change fades. */
  expression: objects<string>(),
  strength: floats(),
  blinks: bytes(),
  /** What it is saying, until it has finished. */
  line: objects<string>(),
  /** How many characters of the line it has said, for text that appears in step with the lips. */
  spoken: floats(),
  charactersPerSecond: floats(),
  /** Weights set by hand, on top of the rest. */
  shapes: objects<{ name: string; weight: number }[]>(),
};

export function addFace(world: World, entity: number): void {
  setExpression(entity, undefined);
  say(entity, undefined);
  Face.blinks[entity] = 1;
  Face.shapes[entity] = undefined;
  addComponent(world, entity, Face);
}

export function setExpression(entity: number, expression: string | undefined, strength = 1): void {
  Face.expression[entity] = expression;
  Face.strength[entity] = strength;
}

/** Moves the lips to a line of text. `undefined` stops them. */
export function say(entity: number, line: string | undefined, charactersPerSecond = 16): void {
  Face.line[entity] = line;
  Face.spoken[entity] = 0;
  Face.charactersPerSecond[entity] = charactersPerSecond;
}

/** Adds `weight` of one blendshape. Returns its entry, whose weight may be written at any time. */
export function setShape(entity: number, name: string, weight: number): { weight: number } {
  const shapes = Face.shapes[entity] ?? [];
  Face.shapes[entity] = shapes;
  let at = 0;
  while (at < shapes.length && shapes[at].name !== name) at++;
  shapes[at] ??= { name, weight };
  shapes[at].weight = weight;
  return shapes[at];
}
