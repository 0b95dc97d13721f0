import { defineComponent } from './define.ts';
import { field, floats } from './growing.ts';
import { objects } from './store.ts';

/** A character's expression and speech. Whatever its model has no blendshapes for is left out. */
export const Face = defineComponent('Face', {
  /** happy, laughing, sad, worried, angry, surprised, thinking, or one of the model's own. A change fades. */
  expression: field.text(),
  strength: field.number({ default: 1 }),
  blinks: field.boolean(true),
  /** What it is saying, until it has finished. */
  line: objects<string>(),
  /** How many characters of the line it has said, for text that appears in step with the lips. */
  spoken: floats(),
  charactersPerSecond: floats(),
  /** Weights set by hand, on top of the rest. */
  shapes: objects<{ name: string; weight: number }[]>(),
});

/** Fades to an expression. `undefined` relaxes the face. */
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
