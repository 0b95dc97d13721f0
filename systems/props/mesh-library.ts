/**
 * Loads the models that props use, and has workers build their meshes. A refined mesh has lightmap UVs and automatic levels
 * of detail. Where that would take long, because the model is large or the bake has not come, a plain one is shown first.
 */

import { vec3 } from 'gl-matrix';
import { Prop } from '../../components/prop.ts';
import type { App } from '../../src/engine/app.ts';
import { loadDecoder } from '../../src/formats/encoded.ts';
import type { Model } from '../../src/formats/gltf/model.ts';
import type { PropModelEntry } from '../../src/level/props.ts';
import { type Bake, modelBake } from '../baked-light/bake.ts';
import { useBakedLight } from '../baked-light/baked-light.ts';
import { compileAhead } from '../materials/ahead.ts';
import { createMaterials } from '../materials/materials.ts';
import { type ModelPictures, picturesIn, useTextureLibrary } from '../materials/textures/library.ts';
import { useTextures } from '../materials/textures/upload.ts';
import { type PictureUse, usesOf } from '../materials/textures/uses.ts';
import { modelAsset } from '../models/models.ts';
import { inModelWorker } from '../models/pool.ts';
import { uploadAhead } from './buffers.ts';
import { makeMaterials, PROP_MESH } from './draw-data.ts';
import type { PropMesh } from './model/prop-mesh.ts';
import { numberLevels } from './model/selection.ts';

export interface MeshLibrary {
  /** By `numberOf`. It is replaced, not changed, whenever meshes come. */
  meshes: (PropMesh | undefined)[];
  /** A model keeps its number for as long as the app runs. */
  numberOf(model: string): number;
  /** Starts loading each model that is new, or whose entry in `level.models` has been replaced by another object. */
  update(): void;
}

interface Source {
  index: number;
  entry: PropModelEntry;
  model: Model;
  pictures: ModelPictures;
}

interface Built extends Source {
  mesh: PropMesh;
  isRefined: boolean;
}

/** Simplifying takes about a second for so many. */
const MANY_INDICES = 300_000;
/**
 * Showing new meshes rebuilds every buffer. So those that arrive within this time are shown together, or on a slow
 * machine, within so many times what the last rebuild took.
 */
const [BATCHING_MILLISECONDS, BATCHING_REBUILDS] = [600, 4];

function warnOfUnknownMaterials(name: string, entry: PropModelEntry, model: Model): void {
  const known = model.materials.map((material) => material.name);
  for (const override of Object.keys(entry.materials).filter((key) => !known.includes(key)))
    console.warn(`models.${name}.materials: ${entry.file} has no "${override}", only ${known.join(', ')}`);
}

const isLarge = ({ meshes }: Model): boolean =>
  meshes.flatMap(({ primitives }) => primitives).reduce((sum, { indices }) => sum + indices.length, 0) > MANY_INDICES;

const usesIn = ({ levels }: PropMesh): PictureUse[] =>
  levels.flatMap(({ parts }) => parts.flatMap(({ material }) => usesOf(material)));

/** Scatter's meshes have no lightmaps, may be near anywhere, and are shown together, once they are refined. */
export function createMeshLibrary(app: App, user: 'props' | 'scatter' = 'props'): MeshLibrary {
  const isForProps = user === 'props';
  const modelNames: string[] = [];
  const numbers = new Map<string, number>();
  const baked = useBakedLight(app);
  const textures = useTextureLibrary(app);
  const entries: PropModelEntry[] = [];
  const arrived = new Map<number, Built>();
  let showTimer: ReturnType<typeof setTimeout> | undefined;
  let showing = Promise.resolve();
  let batching = BATCHING_MILLISECONDS;

  /** A model that is being loaded again keeps its old mesh until the refined one comes. */
  async function replaceMeshes(): Promise<void> {
    clearTimeout(showTimer);
    const fresh = new Map(arrived);
    arrived.clear();
    if (fresh.size === 0) return;
    function choose(old: PropMesh | undefined, index: number): PropMesh | undefined {
      const built = fresh.get(index);
      return built && built.entry === entries[index] && (built.isRefined || !old) ? built.mesh : old;
    }
    const began = performance.now();
    if (isForProps) await compileAhead(app, (gpu) => uploadAhead(gpu, numberLevels(library.meshes.map(choose))));
    library.meshes = library.meshes.map(choose);
    batching = Math.max(BATCHING_MILLISECONDS, (performance.now() - began) * BATCHING_REBUILDS);
  }

  function showArrived(): Promise<void> {
    showing = showing.then(replaceMeshes, replaceMeshes);
    return app.assets.track(showing);
  }

  async function sourceOf(index: number): Promise<Source> {
    const entry = entries[index];
    const model = await app.assets.get(modelAsset, entry.file).loaded;
    warnOfUnknownMaterials(modelNames[index], entry, model);
    return { index, entry, model, pictures: picturesIn(entry.file, model.images) };
  }

  async function build(source: Source, isRefined: boolean, bake?: Bake): Promise<Built> {
    const { index, entry, model, pictures } = source;
    const baked = bake && entry.lightmap ? modelBake(bake, modelNames[index]) : undefined;
    // Whatever is sent is copied.
    const order = { entry, model: { ...model, images: [] }, pictures: pictures.names, isRefined, baked };
    const [mesh] = await Promise.all([inModelWorker((jobs) => jobs.makePropMesh(order)), loadDecoder()]);
    return { ...source, isRefined, mesh };
  }

  async function withPictures(built: Built): Promise<Built> {
    const { index, mesh, pictures } = built;
    const reach = vec3.length(mesh.centre) + mesh.radius;
    const user = isForProps ? { component: Prop, model: modelNames[index], reach } : undefined;
    await textures.add(usesIn(mesh), pictures, user);
    return built;
  }

  async function show(built: Built): Promise<Built> {
    await textures.decoded(usesIn(built.mesh));
    await compileAhead(app, (gpu) => makeMaterials(createMaterials(gpu, useTextures(gpu, app), PROP_MESH), built.mesh));
    // Its entry may have been replaced, and the newer mesh be waiting here already.
    if (built.entry !== entries[built.index]) return built;
    if (isForProps && arrived.size === 0) showTimer = setTimeout(showArrived, batching);
    arrived.set(built.index, built);
    return built;
  }

  /** A download that waits for Retry does not hold up the other models. */
  async function showAll(loads: Promise<unknown>[]): Promise<void> {
    const all = Promise.all(loads);
    if (!(await app.assets.unlessBlocked(all))) await showArrived();
    await all;
    await showArrived();
  }

  /** Has every prop look for its place in the lightmap again. */
  function findRectangles(): void {
    library.meshes = [...library.meshes];
  }

  function isStale(name: string, index: number): boolean {
    const entry = app.level.models[name];
    return entry !== undefined && entry !== entries[index];
  }

  function loadStale(): void {
    const indices = [...modelNames.keys()].filter((index) => isStale(modelNames[index], index));
    for (const index of indices) entries[index] = app.level.models[modelNames[index]];
    library.meshes = modelNames.map((_, index) => library.meshes[index]);
    let known: { bake?: Bake } | undefined = isForProps ? undefined : {};
    const bakeKnown = known ? Promise.resolve(known) : baked.latest().then((bake) => (known = { bake }));
    const bakeComes = app.assets.unlessBlocked(bakeKnown);
    const firsts = indices.map(async (index) => {
      const source = await sourceOf(index);
      const isRefined = known !== undefined && !(isForProps && isLarge(source.model));
      return withPictures(await build(source, isRefined, isRefined ? known?.bake : undefined));
    });
    textures.expect(app.assets.unlessBlocked(Promise.allSettled(firsts)));
    const shown = firsts.map((loading) => loading.then(show));
    async function refine(loading: Promise<Built>): Promise<void> {
      const first = await loading;
      if (first.isRefined) return;
      if (!(await bakeComes)) await show(await build(first, true));
      await show(await build(first, true, (await bakeKnown).bake));
    }
    app.assets.track(showAll(shown));
    app.assets.stream(() => showAll(shown.map(refine)));
  }

  const library: MeshLibrary = {
    meshes: [],
    numberOf(model) {
      if (!numbers.has(model)) numbers.set(model, modelNames.push(model) - 1);
      return numbers.get(model) as number;
    },
    update() {
      if (modelNames.length > library.meshes.length || modelNames.some(isStale)) loadStale();
    },
  };
  if (isForProps) app.assets.track(baked.loaded.then(findRectangles));
  baked.replaced.listen((recut) => {
    if (!isForProps) return;
    findRectangles();
    // Models with other UVs count as replaced.
    for (const name of recut) if (numbers.has(name)) entries[library.numberOf(name)] = { ...app.level.models[name] };
  });
  if (isForProps) for (const entity of app.query(Prop)) library.numberOf(Prop.model[entity]);
  library.update();
  return library;
}
