import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** A place for game code, which finds it by the entity's name with `findMarker`. */
export const Marker = defineComponent(
  'Marker',
  { radius: field.number({ default: 1, min: 0 }) },
  { requires: [Transform] },
);
