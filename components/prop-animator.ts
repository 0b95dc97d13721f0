import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** Plays one of a prop's own glTF clips, which moves its nodes. Write its fields at any time. */
export const PropAnimator = defineComponent(
  'PropAnimator',
  {
    /** Left out, all of the model's clips play at once. */
    clip: field.text(),
    /** Below 0 it plays backward, which shuts a door. */
    speed: field.number({ default: 1 }),
    /** What happens at either end. "reverse" turns `speed` round, as for a lift. */
    ending: field.choice(['loop', 'hold', 'reverse']),
    /** Seconds into the clip. */
    time: field.number({ default: 0, min: 0 }),
  },
  { requires: [Transform] },
);
