import { defineComponent } from './define.ts';
import { field } from './growing.ts';

/** What the editor's outliner keeps of an entity. Both hold for its children too, and neither does anything in play. */
export const Editing = defineComponent('Editing', { hidden: field.boolean(), locked: field.boolean() });
