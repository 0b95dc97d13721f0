/** The built things' share of the level: models, props, and the lights and markers that each model notes in itself. */
import type { LevelFile } from '../../../src/level/level.ts';
import { RADIANS_PER_DEGREE, type Triple, wrapAngle } from '../../../src/math/scalar.ts';
import type { Layout } from '../level/entities.ts';
import type { Mark, Notes } from './kit/build.ts';
import { buildModel, MODEL_NAMES, type ModelName, modelEntry } from './models.ts';
import { type HeightAt, type Placed, placements, toWorld } from './placements.ts';

export type VillageLayout = Layout & Required<Pick<LevelFile, 'models' | 'views'>>;

/** Yellow enough to stay warm where it mixes with the blue of dusk. */
const LAMPLIGHT = '#ffc474';

/** Metres. What a lamp gives beyond its range is baked. */
const MAX_RANGE = 12;

const round = (value: number): number => Math.round(value * 100) / 100 + 0;
const tidy = (point: Triple): Triple => point.map(round) as Triple;
const tidyYaw = (yaw: number): number => round(wrapAngle(yaw * RADIANS_PER_DEGREE) / RADIANS_PER_DEGREE);

/** Where a model stands more than once, only its first copy has the markers that are not counted. */
function markersOf(placed: Placed[], notes: Record<string, Notes>): Mark[] {
  const marks = placed.flatMap((prop) => {
    const own: Mark[] = prop.name && prop.marked ? [{ name: prop.name, position: [0, 0, 0], yaw: 0 }] : [];
    return [...own, ...notes[prop.model].marks].map(({ name, position, yaw }) => ({
      name,
      position: tidy(toWorld(prop, position)),
      yaw: tidyYaw(prop.yaw + yaw),
    }));
  });
  return marks.flatMap((mark, i) => {
    const earlier = marks.slice(0, i).filter(({ name }) => name === mark.name).length;
    if (mark.name.includes('#')) return { ...mark, name: mark.name.replace('#', `${earlier + 1}`) };
    return earlier === 0 ? mark : [];
  });
}

function viewsOf(placed: Placed[], markers: Mark[]): VillageLayout['views'] {
  const look = (
    frame: Pick<Placed, 'position' | 'yaw'>,
    eye: Triple,
    target: Triple,
    fov: number,
  ): VillageLayout['views'][string] => ({
    eye: tidy(toWorld(frame, eye)),
    target: tidy(toWorld(frame, target)),
    fov,
  });
  const find = (model: ModelName): Placed => placed.find((prop) => prop.model === model) as Placed;
  const baker = markers.find(({ name }) => name === 'spot-baker') as Mark;
  return {
    interior: look(find('inn'), [-4.3, 1.95, 0.2], [4, 1.35, 0.5], 56),
    face: look(baker, [0.35, 1.3, 1.35], [0, 1.22, 0], 35),
    night: { ...look(find('bell-frame'), [10, 10, 22], [0, 10.5, -20], 62), time: '21:30' },
    festival: { ...look(find('bell-frame'), [-9, 3.6, 15.5], [2, 5.6, -3], 58), time: '20:30' },
  };
}

/**
 * A placed model's lamps, as the level's lights. Those that come on at dusk are live near by, to light whoever passes.
 * Those that always burn are indoors and baked, so that the day costs nothing.
 */
export function lightsOf(prop: Pick<Placed, 'position' | 'yaw'>, { lamps }: Notes): VillageLayout['lights'] {
  return lamps.map(({ position, intensity, color = LAMPLIGHT, cone, always }) => ({
    position: tidy(toWorld(prop, position)),
    mode: always ? 'baked' : 'mixed',
    intensity,
    color,
    ...(cone && { spot: { direction: [0, -1, 0], inner: cone / 2, outer: cone } }),
    ...(!always && { range: Math.min(Math.round(Math.sqrt(intensity) * 2.75), MAX_RANGE), states: ['dusk'] }),
  }));
}

export function doorsOf(prop: Pick<Placed, 'position' | 'yaw'>, { doors }: Notes): VillageLayout['props'] {
  return doors.map(({ name, position, yaw, color, mirrored }) => ({
    model: name,
    name: 'door',
    position: tidy(toWorld(prop, position)),
    rotation: [0, tidyYaw(prop.yaw + yaw), 0],
    ...(mirrored && { scale: [-1, 1, 1] as Triple }),
    moves: true,
    color: color as string,
  }));
}

export function villageLayout(heightAt: HeightAt): VillageLayout {
  const notes = Object.fromEntries(MODEL_NAMES.map((name) => [name, buildModel(name, { notesOnly: true }).notes]));
  const placed = placements(heightAt);
  const markers = markersOf(placed, notes);
  return {
    models: Object.fromEntries(MODEL_NAMES.map((name) => [name, modelEntry(name, notes[name])])),
    props: [
      ...placed.map(({ model, name, moves, position, yaw }) => ({
        model,
        ...(name && { name }),
        position: tidy(position),
        rotation: [0, tidyYaw(yaw), 0] as Triple,
        ...(moves && { moves }),
      })),
      ...placed.flatMap((prop) => doorsOf(prop, notes[prop.model])),
    ],
    lights: placed.flatMap((prop) => lightsOf(prop, notes[prop.model])),
    markers,
    views: viewsOf(placed, markers),
  };
}
