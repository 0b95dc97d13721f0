import type { World } from 'bitecs';
import { PROBE_SAMPLE } from '../src/formats/bake/probe-sample.ts';
import { addWith, defineComponent } from './define.ts';
import { field, floats } from './growing.ts';

/**
 * The baked light `height` metres above an entity's Transform, kept up to date in the late stage.
 * `sample` is four vec4s, laid out as PROBE_SAMPLE says; `#include <probe-light>` reads them.
 * With no bake it is all zeros, which means the open sky.
 */
export const ProbeLight = defineComponent(
  'ProbeLight',
  {
    sample: floats(PROBE_SAMPLE.length),
    height: field.number({ default: 1 }),
    /** Where `sample` was taken, and the baked light's version then. */
    takenAt: floats(3),
    version: field.integer({ default: -1 }),
  },
  { isTransient: true },
);

/** Keeps the baked light above an entity in its `ProbeLight`, for a shader of your own. */
export function addProbeLight(world: World, entity: number, height?: number): void {
  addWith(world, entity, ProbeLight, { height });
}
