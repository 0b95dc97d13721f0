/** A curve over the ground, and what can follow one. Ponds are here too, since they shape the ground as rivers do. */
import * as v from 'valibot';
import { between, color, name } from '../src/formats/schema.ts';
import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

export const SPLINE_WIDTH = { min: 0.5, max: 200 };

const pointSchema = v.strictObject({
  x: between(-50_000, 50_000),
  z: between(-50_000, 50_000),
  /** In place of the spline's own. */
  width: v.optional(between(SPLINE_WIDTH.min, SPLINE_WIDTH.max)),
  /** Metres above the ground: an embankment or, below 0, a cutting. */
  lift: v.optional(between(-100, 100)),
});

/** A point of a `Spline`, in its entity's own X and Z. */
export type SplinePoint = v.InferOutput<typeof pointSchema>;

/** A smooth curve through `points`, which takes its height from the ground. Alone it is a route, for `splinePath`. */
export const Spline = defineComponent(
  'Spline',
  {
    points: field.json(v.pipe(v.array(pointSchema), v.maxLength(1000))),
    width: field.number({ default: 4, ...SPLINE_WIDTH }),
    /** Joins the last point to the first. A river never does. */
    closed: field.boolean(),
    /** Goes straight from point to point. */
    straight: field.boolean(),
  },
  { requires: [Transform] },
);

/** Grades the ground along its entity's `Spline`, paints it and clears its grass. */
export const Road = defineComponent('Road', {
  /** The terrain layer to paint. By default it is the first with a name such as "path", or else the second. */
  layer: field.json(name),
  /** Bumps shorter than about so many metres are graded away. */
  smoothing: field.number({ default: 20, min: 0, max: 200 }),
  /** What a metre of it counts as to agents. */
  cost: field.number({ default: 0.6, min: 0.1, max: 100 }),
});

/** The layer of its bed, by default one with a name such as "sand"; and its colours, by default the lake's. */
const waterFields = () => ({ layer: field.json(name), shallowColor: field.json(color), deepColor: field.json(color) });

/** Carves a bed along its entity's `Spline`, and flows from the higher end to the lower. */
export const River = defineComponent('River', {
  /** Metres, in the middle. A narrow one is shallower. */
  depth: field.number({ default: 1.6, min: 0.1, max: 20 }),
  /** Metres a second, where it is level. */
  speed: field.number({ default: 1, min: 0.1, max: 10 }),
  ...waterFields(),
});

/** Still water at its entity's height, in the hollow round it. It is lower if it would spill. */
export const Pond = defineComponent(
  'Pond',
  {
    /** Metres that it may reach. */
    radius: field.number({ default: 30, min: 1, max: 300 }),
    /** Metres to dig a basin of that radius. With 0 it takes the ground as it is. */
    dig: field.number({ min: 0, max: 50 }),
    ...waterFields(),
  },
  { requires: [Transform] },
);

/** Stands copies of a model end to end along its entity's `Spline`, with gaps for roads and rivers. */
export const Fence = defineComponent('Fence', {
  model: field.model(),
  /** Metres by which each copy reaches into the next. */
  overlap: field.number({ min: -50, max: 50 }),
  /** Keeps each copy level, as a wall is built. Otherwise it leans with the slope. */
  stepped: field.boolean(),
});
