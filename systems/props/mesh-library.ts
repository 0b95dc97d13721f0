/**
 * Loads the models that props use, and builds their meshes in two stages. A plain mesh is quick to build, and is shown
 * as it arrives. The refined ones come later, all at once, with lightmap UVs and automatic levels of detail.
 */

import { vec3 } from 'gl-matrix';
import { Prop } from '../../components/prop.ts';
import type { App } from '../../src/engine/app.ts';
import { flattenModel } from '../../src/formats/gltf/flatten.ts';
import type { PropModelEntry } from '../../src/level/props.ts';
import { type Bake, bakedUnwrap } from '../baked-light/bake.ts';
import { useBakedLight } from '../baked-light/baked-light.ts';
import { compileAhead } from '../materials/ahead.ts';
import { createMaterials } from '../materials/materials.ts';
import { picturesIn, useTextureLibrary } from '../materials/textures/library.ts';
import { useTextures } from '../materials/textures/upload.ts';
import { type PictureUse, usesOf } from '../materials/textures/uses.ts';
import { modelAsset } from '../models/models.ts';
import { inModelWorker } from '../models/pool.ts';
import { uploadAhead } from './buffers.ts';
import { makeMaterials, PROP_MESH } from './draw-data.ts';
import { loadDecoder } from './model/encoded.ts';
import { fixedPart } from './model/fixed-part.ts';
import { buildPropMesh, type MeshSource, type PropMesh } from './model/prop-mesh.ts';
import { numberLevels } from './model/selection.ts';

export interface MeshLibrary {
  /** By `numberOf`. It is replaced, not changed, whenever meshes come. */
  meshes: (PropMesh | undefined)[];
  /** A model keeps its number for as long as the app runs. */
  numberOf(model: string): number;
  /** Starts loading each model that is new, or whose entry in `level.models` has been replaced by another object. */
  update(): void;
}

interface Built {
  source: MeshSource;
  mesh: PropMesh;
  uses: PictureUse[];
}

/** Showing new meshes rebuilds every buffer, so those that arrive within this time are shown together. */
const BATCHING_MILLISECONDS = 600;

function warnOfUnknownMaterials(name: string, { entry, model }: MeshSource): void {
  const known = model.materials.map((material) => material.name);
  for (const override of Object.keys(entry.materials).filter((key) => !known.includes(key)))
    console.warn(`models.${name}.materials: ${entry.file} has no "${override}", only ${known.join(', ')}`);
}

/** Scatter's meshes have no lightmaps, may be near anywhere, and are shown only once they are refined. */
export function createMeshLibrary(app: App, user: 'props' | 'scatter' = 'props'): MeshLibrary {
  const isForProps = user === 'props';
  const modelNames: string[] = [];
  const numbers = new Map<string, number>();
  const baked = useBakedLight(app);
  const textures = useTextureLibrary(app);
  const entries: PropModelEntry[] = [];
  const arrived = new Map<number, PropMesh>();
  let showTimer: ReturnType<typeof setTimeout> | undefined;

  async function replaceMeshes(
    choose: (old: PropMesh | undefined, index: number) => PropMesh | undefined,
  ): Promise<void> {
    if (isForProps) await compileAhead(app, (gpu) => uploadAhead(gpu, numberLevels(library.meshes.map(choose))));
    library.meshes = library.meshes.map(choose);
  }

  /** A model that is being loaded again keeps its old mesh until the refined one comes. */
  async function showArrived(): Promise<void> {
    clearTimeout(showTimer);
    const fresh = new Map(arrived);
    arrived.clear();
    if (fresh.size > 0) await app.assets.track(replaceMeshes((old, index) => old ?? fresh.get(index)));
  }

  function compile(mesh: PropMesh): Promise<void> {
    return compileAhead(app, (gpu) => makeMaterials(createMaterials(gpu, useTextures(gpu, app), PROP_MESH), mesh));
  }

  async function build(index: number): Promise<Built> {
    const entry = entries[index];
    const model = fixedPart(await app.assets.get(modelAsset, entry.file).loaded, entry);
    const pictures = picturesIn(entry.file, model.images);
    const source = { entry, model, parts: flattenModel(model), pictures: pictures.names };
    warnOfUnknownMaterials(modelNames[index], source);
    const mesh = await buildPropMesh(source);
    const uses = mesh.levels.flatMap(({ parts }) => parts.flatMap(({ material }) => usesOf(material)));
    const reach = vec3.length(mesh.centre) + mesh.radius;
    await textures.add(uses, pictures, isForProps ? { component: Prop, model: modelNames[index], reach } : undefined);
    return { source, mesh, uses };
  }

  async function show(index: number, built: Promise<Built>): Promise<MeshSource> {
    const { source, mesh, uses } = await built;
    await textures.decoded(uses);
    if (!isForProps) return source;
    await compile(mesh);
    if (arrived.size === 0) showTimer = setTimeout(showArrived, BATCHING_MILLISECONDS);
    arrived.set(index, mesh);
    return source;
  }

  async function refine(index: number, source: MeshSource, bake?: Bake): Promise<PropMesh> {
    const unwraps = bake && source.entry.lightmap ? bakedUnwrap(bake, modelNames[index], source.parts) : undefined;
    // The parts hold all the geometry, and whatever is sent is copied.
    const bare = { ...source, model: { ...source.model, meshes: [], clips: [], images: [] } };
    const [mesh] = await Promise.all([inModelWorker((worker) => worker.refinePropMesh(bare, unwraps)), loadDecoder()]);
    await compile(mesh);
    return mesh;
  }

  /** Leaves out a model whose entry has been replaced in the meantime. */
  async function showRefined(sources: [number, MeshSource][], bake?: Bake): Promise<void> {
    const refined = await Promise.all(sources.map(([index, source]) => refine(index, source, bake)));
    if (bake && !(await app.assets.unlessBlocked(baked.loaded))) app.assets.track(baked.loaded.then(findRectangles));
    const byIndex = new Map(sources.map(([index, { entry }], i) => [index, { entry, mesh: refined[i] }]));
    await replaceMeshes((old, index) => {
      const fresh = byIndex.get(index);
      return fresh && fresh.entry === entries[index] ? fresh.mesh : old;
    });
  }

  /** A download that waits for Retry does not hold up the other models. */
  async function refineAll(indices: number[], loads: Promise<MeshSource>[]): Promise<void> {
    const sources: [number, MeshSource][] = [];
    const all = Promise.all([
      isForProps && baked.latest(),
      ...loads.map(async (source, i) => sources.push([indices[i], await source])),
    ]);
    if (!(await app.assets.unlessBlocked(all))) await showRefined([...sources], isForProps ? baked.bake : undefined);
    await all;
    await showRefined(sources, isForProps ? await baked.latest() : undefined);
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
    const builds = indices.map(build);
    textures.expect(app.assets.unlessBlocked(Promise.allSettled(builds)));
    const loads = builds.map((built, i) => show(indices[i], built));
    app.assets.track(Promise.all(loads).finally(showArrived));
    app.assets.stream(() => refineAll(indices, loads));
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
