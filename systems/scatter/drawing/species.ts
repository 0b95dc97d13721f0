/** Decides how each model of each set is drawn: how far, and whether it has an impostor. */
import { vec3 } from 'gl-matrix';
import type { Quality } from '../../../src/render/quality.ts';
import type { ScatterSet } from '../../../src/scatter/set.ts';
import { InputError } from '../../../src/util/errors.ts';
import { type ImpostorPlan, impostorQuality, planImpostor, USUAL_PIXELS_PER_METRE } from '../../impostors/plan.ts';
import type { PropMesh } from '../../props/model/prop-mesh.ts';

/** A model as some sets draw it. */
export interface Species {
  /** With its impostor, if it has one, as a last level that has no parts. */
  mesh: PropMesh;
  impostor: ImpostorPlan | undefined;
  /** Metres at which a copy of scale 1 ends, and at which any does. */
  end: number;
  cut: number;
}

/** How one set is drawn. Lengths are in metres. */
export interface SetPlan {
  /** By the index of a model in the set. */
  species: number[];
  /** Beyond this, nothing of it is drawn. */
  range: number;
  /** Within this, copies are meshes whatever the view. */
  meshRange: number;
  /** The largest of its impostors' errors, or 0 if it has none. */
  error: number;
  /** How far a copy may reach from its origin. */
  reach: number;
  /** Of its usual copy: the sphere round it, and the ground under it in square metres. */
  diameter: number;
  cover: number;
  /** The spheres round its smallest and its largest copies. */
  leastDiameter: number;
  mostDiameter: number;
  castsShadow: boolean;
}

/** A record has a byte for it. */
const MAX_SPECIES = 256;
/** No set is drawn further than so many of its cells, which bounds its memory however dense it is. */
export const MAX_CELLS = 64;
/** Models of this radius are drawn to the horizon. Smaller ones end at so many radii, about six pixels across. */
const [TREE_RADIUS, SMALL_RADII] = [3, 300];
/** What ends this near, or soon after an impostor could take over, is not worth one. */
const [ALWAYS_MESH, LEAST_IMPOSTOR_RANGE] = [120, 1.4];
const ENDLESS = 1e6;

/** What the plans depend on, besides the sets. */
export interface Setting {
  quality: Quality;
  /** Metres between the terrain's furthest corners. */
  span: number;
}

function speciesOf(mesh: PropMesh, plan: ImpostorPlan | undefined, set: ScatterSet, setting: Setting): Species {
  const { detail } = setting.quality;
  const largest = set.rules.scale[1];
  const windowEnd = set.cellSize * MAX_CELLS;
  // Sets that reach right across the land then share their species.
  const cut = Math.min(set.rules.drawDistance ?? ENDLESS, windowEnd < setting.span ? windowEnd : ENDLESS);
  // A part's vertices on the GPU name the one level that it belongs to, so no two species may share a part.
  const levels = mesh.levels.map((level) => ({ ...level, parts: level.parts.map((part) => ({ ...part })) }));
  const isSmall = mesh.radius * largest < TREE_RADIUS && set.rules.drawDistance === undefined;
  const end = mesh.entry.drawDistance ?? (isSmall ? mesh.radius * SMALL_RADII : ENDLESS);
  const nearest = Math.min(end, cut / largest);
  if (
    !plan ||
    nearest * largest <= ALWAYS_MESH ||
    nearest < plan.error * USUAL_PIXELS_PER_METRE * LEAST_IMPOSTOR_RANGE * detail
  ) {
    const drawDistance = nearest * detail;
    return {
      mesh: { ...mesh, levels, entry: { ...mesh.entry, drawDistance } },
      impostor: undefined,
      end: drawDistance,
      cut: 0,
    };
  }
  const withImpostor = [
    ...levels.filter(({ parts }) => parts.length > 0),
    { parts: [], error: plan.error, distance: 0 },
  ];
  const entry = { ...mesh.entry, drawDistance: end * detail };
  return { mesh: { ...mesh, entry, levels: withImpostor }, impostor: plan, end: entry.drawDistance, cut };
}

function planSet({ rules, models, cellSize }: ScatterSet, species: Species[], numbers: number[]): SetPlan {
  const [usual, largest] = [(rules.scale[0] + rules.scale[1]) / 2, rules.scale[1]];
  const own = numbers.map((number) => species[number]);
  const most = (of: (one: Species) => number): number => Math.max(...own.map(of));
  const total = models.reduce((sum, model) => sum + rules.models[model], 0);
  const mean = (of: (mesh: PropMesh) => number): number =>
    own.reduce((sum, { mesh }, i) => sum + (of(mesh) * rules.models[models[i]]) / total, 0);
  return {
    species: numbers,
    range: most(({ end, cut }) => Math.min(end * largest, cut || Infinity, cellSize * MAX_CELLS)),
    meshRange: most(({ impostor, end }) => (impostor ? 0 : end * largest)),
    error: most(({ impostor }) => (impostor?.error ?? 0) * largest),
    reach: most(({ mesh }) => (vec3.length(mesh.centre) + mesh.radius) * largest),
    diameter: mean(({ radius }) => radius * 2 * usual),
    cover: mean(({ bounds: { min, max } }) => ((max[0] - min[0]) * (max[2] - min[2]) * usual ** 2 * Math.PI) / 4),
    leastDiameter: Math.min(...own.map(({ mesh }) => mesh.radius)) * 2 * rules.scale[0],
    mostDiameter: most(({ mesh }) => mesh.radius) * 2 * largest,
    castsShadow: own.some(({ mesh }) => mesh.entry.castsShadow),
  };
}

export interface Plans {
  species: Species[];
  sets: Map<ScatterSet, SetPlan>;
  impostors: ImpostorPlan[];
}

/** Returns the function that plans the sets whose meshes have all come. A species that is unchanged stays the same object. */
export function planner(
  setting: Setting,
): (sets: readonly ScatterSet[], meshOf: (model: string) => PropMesh | undefined) => Plans {
  const known = new WeakMap<PropMesh, { plan: ImpostorPlan | undefined; species: Species[] }>();

  function find(mesh: PropMesh, set: ScatterSet): Species {
    const made = known.get(mesh) ?? { plan: planImpostor(mesh, impostorQuality(setting.quality)), species: [] };
    known.set(mesh, made);
    const wanted = speciesOf(mesh, made.plan, set, setting);
    const same = made.species.find(({ end, cut }) => end === wanted.end && cut === wanted.cut);
    if (!same) made.species.push(wanted);
    return same ?? wanted;
  }

  return (sets, meshOf) => {
    const ready = sets.filter(({ models }) => models.every(meshOf));
    const bySet = ready.map((set) => set.models.map((model) => find(meshOf(model) as PropMesh, set)));
    const species = [...new Set(bySet.flat())];
    if (species.length > MAX_SPECIES) throw new InputError(`scatter: the sets have over ${MAX_SPECIES} models in all`);
    const numbersOf = (own: Species[]): number[] => own.map((one) => species.indexOf(one));
    return {
      species,
      sets: new Map(ready.map((set, i) => [set, planSet(set, species, numbersOf(bySet[i]))])),
      impostors: [...new Set(species.flatMap(({ impostor }) => impostor ?? []))],
    };
  };
}
