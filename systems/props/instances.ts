/** What culling and the vertex shader know of each prop, kept by instance number and rewritten only when the prop changes. */
import { observe, onAdd, onRemove } from 'bitecs';
import { mat4, vec3 } from 'gl-matrix';
import { Appearance } from '../../components/appearance.ts';
import { Prop } from '../../components/prop.ts';
import { MAX_ENTITIES, readVector, writeVector } from '../../components/store.ts';
import { matrixOf, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { EntitySet } from '../../src/engine/entity-set.ts';
import type { Quad } from '../../src/formats/gltf/model.ts';
import type { Bounds } from '../../src/math/bounds.ts';
import { seededRandom } from '../../src/math/random.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { withRoom } from '../../src/util/grow.ts';
import { Throttle } from '../../src/util/throttle.ts';
import { useBakedLight } from '../baked-light/baked-light.ts';
import { useFootprints } from '../contact-shadows/footprints.ts';
import { useClearingStamps } from '../grass/clearing-stamps.ts';
import { InstanceNumbers } from './instance-numbers.ts';
import { lightmapFinder, spotOf } from './lightmaps.ts';
import type { MeshLibrary } from './mesh-library.ts';
import { Clusters, KIND, SPHERE } from './model/clusters.ts';
import { standingBoxOf } from './model/footprint.ts';
import type { PropMesh } from './model/prop-mesh.ts';
import { useProps } from './props.ts';
import { INSTANCES_ACROSS, isAmongProbes, ROW, toWorld, writePlace, writeProbeSample } from './rows.ts';

export interface Instances {
  readonly clusters: Clusters;
  rows: Float32Array;
  /** The meshes that the rows were written for. */
  meshes: (PropMesh | undefined)[];
  /** One more than the greatest instance number that has been given out. */
  end: number;
  /** For each line of INSTANCES_ACROSS rows, 1 if it has changed since it was uploaded. */
  readonly staleLines: Uint8Array;
  /** -1 for an entity that has none. */
  numberOf(entity: number): number;
  meshOf(instance: number): PropMesh | undefined;
  /** The largest of its three. */
  scaleOf(instance: number): number;
  update(): void;
}

/** Metres that a prop may move before it reads the probes again. */
const PROBE_DISTANCE = 0.15;
/** While props keep changing, the kept shadow maps are drawn again at a rate of so many props a frame. */
const SHADOWED_PER_FRAME = 2048;
const NO_RECTANGLE: Quad = [0, 0, 0, 0];
const matrix = mat4.create();
const point = vec3.create();
const scale = vec3.create();

export function createInstances(app: App, library: MeshLibrary): Instances {
  const [props, baked, renderer, clearings] = [
    useProps(app),
    useBakedLight(app),
    useRenderer(app),
    useClearingStamps(app),
  ];
  const entities = app.query(Prop);
  const numbers = new InstanceNumbers();
  const clusters = new Clusters();
  let [spheres, rows, probedAt] = [clusters.source, new Float32Array(0), new Float32Array(0)];
  const staleLines = new Uint8Array(MAX_ENTITIES / INSTANCES_ACROSS);
  const [contacts, contactBoxes] = [useFootprints(app), new WeakMap<PropMesh, Bounds | undefined>()];
  const lightmapOf = lightmapFinder(app);
  const [changed, moving] = [new EntitySet(), new EntitySet()];
  const shadows = new Throttle(SHADOWED_PER_FRAME);
  let litVersion = baked.version;
  props.changed.listen((entity) => changed.add(entity));
  for (const event of [onAdd, onRemove]) observe(app.world, event(Appearance), (entity: number) => changed.add(entity));

  const meshOf = (instance: number): PropMesh | undefined =>
    instances.meshes[spheres[instance * SPHERE.length + SPHERE.model] | 0];

  function writeProbe(instance: number, mesh: PropMesh): void {
    writeVector(probedAt, instance, writeProbeSample(rows, instance, mesh, baked));
    staleLines[Math.floor(instance / INSTANCES_ACROSS)] = 1;
  }

  function refreshProbe(instance: number, mesh: PropMesh): void {
    if (isAmongProbes(rows, instance)) writeProbe(instance, mesh);
  }

  function writePose(instance: number, mesh: PropMesh, entity: number): void {
    matrixOf(matrix, entity);
    readVector(scale, Transform.scale, entity);
    const largest = Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
    writePlace(rows, spheres, instance, mesh, matrix, largest);
    const mirrored = scale[0] * scale[1] * scale[2] < 0 ? KIND.mirrored : 0;
    spheres[instance * SPHERE.length + SPHERE.kind] = mirrored + Appearance.isOn[entity] * KIND.hasAppearance;
    staleLines[Math.floor(instance / INSTANCES_ACROSS)] = 1;
  }

  /** Most of those that can move are at rest. */
  function followPose(instance: number, mesh: PropMesh, entity: number): void {
    matrixOf(matrix, entity);
    let still = true;
    for (let k = 0; k < 12; k++)
      still &&= rows[instance * ROW.length + ROW.matrix + k] === matrix[(k & 3) * 4 + (k >> 2)];
    if (still) return;
    writePose(instance, mesh, entity);
    clusters.follow(instance);
    toWorld(point, rows, instance, mesh.entry.probeAt ?? mesh.top);
    let squared = 0;
    for (let k = 0; k < 3; k++) squared += (point[k] - probedAt[instance * 3 + k]) ** 2;
    if (squared > PROBE_DISTANCE ** 2) writeProbe(instance, mesh);
  }

  /** The bake holds the shade of what the level has among its probes. */
  function addContactShadow(entity: number, instance: number, mesh: PropMesh): void {
    const moves = Boolean(Prop.moves[entity]);
    const isBaked = isAmongProbes(rows, instance) && app.entities.originOf(entity);
    if (!moves && (rows[instance * ROW.length + ROW.rectangle] > 0 || isBaked)) return;
    if (!contactBoxes.has(mesh)) contactBoxes.set(mesh, standingBoxOf(mesh));
    const box = contactBoxes.get(mesh);
    if (box) contacts.add(entity, box, moves);
  }

  function touchShadows(instance: number): void {
    if (!spheres[instance * SPHERE.length + SPHERE.moves] && meshOf(instance)?.entry.castsShadow) shadows.request();
  }

  function add(entity: number): number {
    const instance = numbers.take(entity);
    spheres = clusters.makeRoom(instance + 1);
    probedAt = withRoom(probedAt, (instance + 1) * 3);
    instances.rows = rows = withRoom(rows, (instance + INSTANCES_ACROSS) * ROW.length);
    const moves = Prop.moves[entity];
    spheres[instance * SPHERE.length + SPHERE.model] = library.numberOf(Prop.model[entity]);
    spheres[instance * SPHERE.length + SPHERE.moves] = moves;
    if (moves) moving.add(entity);
    const mesh = meshOf(instance);
    if (!mesh) {
      spheres.set(readVector(point, Transform.position, entity), instance * SPHERE.length + SPHERE.x);
      return instance;
    }
    const rectangle = (mesh.lightmapped && !moves && lightmapOf(entity)) || NO_RECTANGLE;
    for (let k = 0; k < 4; k++) rows[instance * ROW.length + ROW.rectangle + k] = rectangle[k];
    const random = seededRandom(spotOf(Transform.position[entity * 3], Transform.position[entity * 3 + 2]));
    for (let k = 0; k < 2; k++) rows[instance * ROW.length + ROW.tints + k] = (random() * 2 - 1) * mesh.entry.variation;
    writePose(instance, mesh, entity);
    writeProbe(instance, mesh);
    touchShadows(instance);
    if (contacts.isWanted && mesh.entry.castsShadow) addContactShadow(entity, instance, mesh);
    if (!moves) clearings.setFootprint(entity, mesh.entry.clearsGrass ? mesh.footprint : undefined);
    return instance;
  }

  function remove(entity: number, instance: number): void {
    touchShadows(instance);
    clearings.setFootprint(entity, undefined);
    contacts.delete(entity);
    moving.delete(entity);
    numbers.release(entity);
  }

  /** A prop that has changed is taken out and put in again. */
  function takeChanges(): void {
    const isMost = changed.size > clusters.count / 2;
    for (let i = 0; i < changed.size; i++) {
      const entity = changed.list[i];
      if (!numbers.has(entity)) continue;
      if (!isMost) clusters.remove(numbers.of(entity));
      remove(entity, numbers.of(entity));
    }
    for (let i = 0; i < changed.size; i++) {
      const entity = changed.list[i];
      if (!props.has(entity)) continue;
      const instance = add(entity);
      if (!isMost) clusters.add(instance);
    }
    if (isMost) clusters.rebuild(entities.filter((entity) => numbers.has(entity)).map((entity) => numbers.of(entity)));
    changed.clear();
    instances.end = numbers.end;
  }

  function rewrite(some: readonly number[], write: (instance: number, mesh: PropMesh, entity: number) => void): void {
    for (let i = 0; i < some.length; i++) {
      const mesh = numbers.has(some[i]) && meshOf(numbers.of(some[i]));
      if (mesh) write(numbers.of(some[i]), mesh, some[i]);
    }
  }

  const instances: Instances = {
    clusters,
    rows,
    meshes: [],
    end: 0,
    staleLines,
    numberOf: (entity) => numbers.of(entity),
    meshOf,
    scaleOf: (instance) => spheres[instance * SPHERE.length + SPHERE.scale],
    update() {
      // A model that has been added to the level gets its number, and so its place in `meshes`.
      for (let i = 0; i < changed.size; i++)
        if (props.has(changed.list[i])) library.numberOf(Prop.model[changed.list[i]]);
      library.update();
      if (instances.meshes !== library.meshes) {
        for (const entity of entities) changed.add(entity);
        shadows.request();
      }
      instances.meshes = library.meshes;
      if (changed.size > 0) takeChanges();
      if (shadows.isDue(clusters.count)) renderer.invalidateShadows();
      if (litVersion !== baked.version) rewrite(entities, litVersion === 0 ? writeProbe : refreshProbe);
      litVersion = baked.version;
      rewrite(moving.list, followPose);
    },
  };
  return instances;
}
