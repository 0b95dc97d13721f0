/** Where things are. All of it comes from the level's markers, so moving one in the editor moves the quest. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type App, type OpenLevel, RADIANS_PER_DEGREE, resource, Transform, type Triple, useProps } from 'highmeadow';
import { BELL_NAMES, CAST } from './cast.ts';

export interface Stand {
  position: Triple;
  /** Radians. */
  yaw: number;
}

export interface Place extends Stand {
  radius: number;
}

const MARKERS = [
  ...[
    'square',
    'jetty-end',
    'stone-1',
    'shelter-1',
    'way-cliff-1',
    'mill-lever',
    'bell-meadow',
    'bell-lake',
    'bell-cliff',
    'bell-ruin',
  ],
  ...['chime-1', 'chime-2', 'chime-3'],
  ...BELL_NAMES.map((_, i) => `hook-${i + 1}`),
  ...Object.values(CAST).map(({ spot }) => spot),
];

/** Whether a level has all that the quest needs. */
export function hostsQuest({ markers, entities, models, characterModels, lighting }: OpenLevel): boolean {
  const has = (list: readonly { name?: string }[], name: string): boolean => list.some((item) => item.name === name);
  return (
    MARKERS.every((name) => has(markers, name)) &&
    Object.values(CAST).every(({ model }) => Object.hasOwn(characterModels, model)) &&
    Object.hasOwn(models, 'wind-bell') &&
    has(entities, 'mill-sails') &&
    has(entities, 'mill-lever') &&
    has(lighting, 'dusk')
  );
}

export const usePlaces = resource(({ level }) => {
  const all = new Map<string, Place>(
    level.markers.map(({ name, position, yaw, radius }) => [name, { position, yaw: yaw * RADIANS_PER_DEGREE, radius }]),
  );
  const named = (name: string): Place => all.get(name) as Place;
  const at = (name: string): Triple => named(name).position;
  /** STEM-1, STEM-2 and so on, or only their positions. */
  function numbered(stem: string): Place[] {
    const places: Place[] = [];
    while (all.has(`${stem}-${places.length + 1}`)) places.push(named(`${stem}-${places.length + 1}`));
    return places;
  }
  const series = (stem: string): Triple[] => numbered(stem).map(({ position }) => position);
  /** The middle of the village, where the middle bell hangs. */
  const centre = at('hook-3');
  return { all, centre, named, at, numbered, series };
});

export function spawnProp(app: App, model: string, { position, yaw }: Stand, { moves = true } = {}): number {
  return useProps(app).spawn({ model, position, rotation: [0, yaw / RADIANS_PER_DEGREE, 0], moves });
}

export function setScale(entity: number, scale: number): void {
  Transform.scale.fill(scale, entity * 3, entity * 3 + 3);
}

/** Metres across the ground. */
export function distanceTo(entity: number, point: ReadonlyVec3): number {
  const x = point[0] - Transform.position[entity * 3];
  const z = point[2] - Transform.position[entity * 3 + 2];
  return Math.sqrt(x * x + z * z);
}

/** The yaw at which an entity would face a point. */
export function bearingTo(entity: number, point: ReadonlyVec3): number {
  return Math.atan2(point[0] - Transform.position[entity * 3], point[2] - Transform.position[entity * 3 + 2]);
}

/** The index of the point nearest to an entity. */
export function nearestOf(entity: number, points: readonly ReadonlyVec3[]): number {
  let nearest = 0;
  for (let i = 1; i < points.length; i++)
    if (distanceTo(entity, points[i]) < distanceTo(entity, points[nearest])) nearest = i;
  return nearest;
}
