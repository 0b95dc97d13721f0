import { removeComponent, setComponent } from 'bitecs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addClearing, Clearing } from '../../../components/clearing.ts';
import { Prop } from '../../../components/prop.ts';
import { Transform } from '../../../components/transform.ts';
import { potMesh } from '../../../src/devtools/workloads/pottery.ts';
import { modelFromGeometry } from '../../../src/formats/gltf/from-geometry.ts';
import { useBakedLight } from '../../../systems/baked-light/baked-light.ts';
import { useClearingStamps } from '../../../systems/grass/clearing-stamps.ts';
import { STAMP_WIDTH } from '../../../systems/grass/footprints.ts';
import { modelAsset } from '../../../systems/models/models.ts';
import { useProps } from '../../../systems/props/props.ts';
import { psnr, shareOf } from '../../support/browser.ts';
import { prop, withIds } from '../../support/entities.ts';
import { drawnProps, expectLight, square, squareModel, studio } from '../../support/props.ts';

const painted = (...color) => ({ model: squareModel({ baseColor: [...color, 1] }) });
const pots = (count) => ({
  models: Object.fromEntries(
    [0, 1, 2].map((mesh) => [mesh, { model: modelFromGeometry({ geometry: potMesh(mesh) }) }]),
  ),
  level: {
    lighting: studio(0.1, 0.4),
    entities: withIds(Array.from({ length: count }, (_, i) => prop(`${i % 3}`, [(i % 7) - 3, -0.7, -i]))),
  },
});

test('models that share a material take one draw, with the same picture where multi-draw is missing', async () => {
  const withIt = await drawnProps(pots(30));
  const picture = withIt.snap();
  expect(withIt.renderer.gpu.counts.draws).toBe(1);
  await withIt.loseAndRestoreContext();
  expect(withIt.snap().data).toEqual(picture.data);

  const { getExtension } = WebGL2RenderingContext.prototype;
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(WebGL2RenderingContext.prototype, 'getExtension').mockImplementation(function (name) {
    return name === 'WEBGL_multi_draw' ? null : getExtension.call(this, name);
  });
  const without = await drawnProps(pots(30));
  expect(without.snap().data).toEqual(picture.data);
  expect(without.renderer.gpu.counts.draws).toBeGreaterThan(3);
});

test('automatic levels of detail save most triangles and keep the picture', async () => {
  const { snap, renderer } = await drawnProps(pots(30));
  const simplified = { picture: snap(), triangles: renderer.gpu.counts.triangles };
  renderer.detailScale = 1e6;
  expect(psnr(simplified.picture, snap())).toBeGreaterThan(26);
  expect(simplified.triangles).toBeLessThan(renderer.gpu.counts.triangles / 5);
});

test("a model's own levels take over at their distances, and what is out of view is culled", async () => {
  const level = (name, ...color) => ({ name, geometry: square(), material: { baseColor: [...color, 1] } });
  const model = modelFromGeometry(level('tree_LOD1', 0, 1, 0), level('tree_LOD0', 1, 0, 0));
  const { app, snap, look } = await drawnProps({ models: { tree: { model, lodDistances: [5], drawDistance: 10 } } });
  for (const [distance, light] of [
    [5, [0.4, 0, 0]],
    [6.5, [0, 0.4, 0]],
    [12, 0],
  ]) {
    look([0, 0, distance], [0, 0, 0]);
    expectLight(snap().centre, light);
  }
  look([0, 0, 4], [9, 0, 4]);
  snap();
  expect(app.profile.tally('props')).toMatchObject({ drawn: 0, culled: 1 });
});

test('a plant shrinks to nothing as it nears its draw distance', async () => {
  const { snap, look } = await drawnProps({
    models: { fern: { sway: 0.001, drawDistance: 2 } },
    level: { entities: withIds(prop('fern', [0, 0, 0], { scale: 2 })) },
  });
  const radius = Math.SQRT2;
  const [near, between, far] = [radius + 3, radius + 3.7, radius + 4].map((distance) => {
    look([0, 0, distance], [0, 0, 0]);
    return Math.sqrt(shareOf(snap(), (red) => red > 80)) * distance;
  });
  expect(between / near).toBeCloseTo(0.5, 1);
  expect(far).toBe(0);
});

test('a plant is whole near the eye, however far off its origin lies', async () => {
  const positions = square().positions.map((value, i) => (i % 3 === 0 ? value + 50 : value));
  const { snap } = await drawnProps({
    models: { reed: { model: squareModel({}, { positions }), sway: 0.001, drawDistance: 30 } },
    level: { entities: withIds(prop('reed', [-50, 0, 0])) },
  });
  expectLight(snap().on([0.4, 0.4, 0]), 0.4);
});

test('a prop that moves reads the probes where it is now', async () => {
  const before = (app) => {
    useBakedLight(app).sample = (out, at, [x]) => out.set([0, 0, 0, 0.3 + x / 10, ...Array(9).fill(0), 1], at);
  };
  const props = [prop('cart', [-1, 0, 0], { name: 'cart', moves: true })];
  const { app, snap } = await drawnProps({ models: { cart: {} }, level: { entities: withIds(props) }, before });
  expectLight(snap().on([-1, 0, 0]), [0.2, 0, 0]);
  Transform.position[useProps(app).find('cart') * 3] = 1;
  expectLight(snap().on([1, 0, 0]), [0.4, 0, 0]);
});

test('props are moved, placed, spawned and removed while the game runs', async () => {
  const { app, snap } = await drawnProps({
    models: { red: painted(1, 0, 0) },
    level: {
      entities: withIds(
        prop('red', [-1, 0, 0], { name: 'cart', moves: true }),
        prop('red', [0, 0, 0], { name: 'rock' }),
      ),
    },
  });
  const props = useProps(app);
  snap();
  Transform.position[props.find('cart') * 3 + 1] = 1.2;
  props.place(props.find('rock'), { position: [0, -1.2, 0] });
  app.level.models.blue = { ...app.level.models.red, file: 'blue' };
  app.assets.provide(modelAsset, 'blue', painted(0, 0, 1).model);
  const blue = props.spawn({ model: 'blue', position: [1, 0, 0] });
  snap();
  await app.assets.settled();
  const { on } = snap();
  for (const point of [
    [-1, 0, 0],
    [0, 0, 0],
  ])
    expectLight(on(point), 0);
  for (const point of [
    [-1, 1.2, 0],
    [0, -1.2, 0],
  ])
    expectLight(on(point), [0.4, 0, 0]);
  expectLight(on([1, 0, 0]), [0, 0, 0.4]);
  const stamps = useClearingStamps(app);
  const clearedAt = () => {
    stamps.update();
    return Array.from({ length: stamps.count }, (_, i) => stamps.data[i * STAMP_WIDTH]).sort();
  };
  expect(clearedAt()).toEqual([0, 1]);
  // Its own clearing takes the place of its footprint, however it is placed.
  addClearing(app.world, blue, [2, 0, 4, 1]);
  props.place(blue, { scale: 1 });
  snap();
  expect(clearedAt()).toEqual([0, 4]);
  removeComponent(app.world, blue, Clearing);
  expect(clearedAt()).toEqual([0, 1]);
  setComponent(app.world, blue, Prop, { model: 'red' });
  expectLight(snap().on([1, 0, 0]), [0.4, 0, 0]);
  setComponent(app.world, blue, Prop, { model: 'blue', moves: true });
  expectLight(snap().on([1, 0, 0]), [0, 0, 0.4]);
  expect(clearedAt()).toEqual([0]);

  const { materials } = app.level.models.blue;
  app.level.models.blue = {
    ...app.level.models.blue,
    materials: { material: { ...materials.material, color: '#00ff00' } },
  };
  snap();
  await app.assets.settled();
  expectLight(snap().on([1, 0, 0]), [0, 0.4, 0]);

  app.despawn(blue);
  expectLight(snap().on([1, 0, 0]), 0);
  // Enough to outgrow both textures.
  for (let i = 0; i < 2500; i++)
    props.spawn({ model: 'red', position: [0, i < 2499 ? 0 : 1.2, 0], scale: i < 2499 ? 0.1 : 1 });
  expectLight(snap().on([0, 1.2, 0]), [0.4, 0, 0]);
});

test('a mirrored copy is not inside out, and a stretched one keeps true normals', async () => {
  const tilted = new Float32Array(12).map((_, i) => [0.6, 0, 0.8][i % 3]);
  const { snap } = await drawnProps({
    models: { quad: { model: squareModel({}, { normals: tilted }) } },
    level: {
      lighting: studio(0, 0.5),
      entities: withIds(
        [
          [-1, 1, 1],
          [1, 1, -1],
          [0.5, 1, 1],
        ].map((scale, i) => prop('quad', [i - 1, 0, 0], { scale })),
      ),
    },
  });
  const { on } = snap();
  expectLight(on([-1, 0, 0]), 0.5 * 0.8);
  expectLight(on([1, 0, 0]), (0.5 * 0.8) / Math.hypot(1.2, 0.8));
  expectLight(on([0, 0, 0]), 0);
});

test("a leaf card's normal can be kept on its back face", async () => {
  const model = squareModel({ doubleSided: true });
  const { snap, look } = await drawnProps({
    models: { cloth: { model }, leaves: { model, material: { flipBackNormals: false } } },
    level: { lighting: studio(0.1, 0.3) },
  });
  look([0, 0, -4], [0, 0, 0]);
  const { of } = snap();
  expectLight(of('cloth'), 0.1);
  expectLight(of('leaves'), 0.4);
});

test('solid props cast shadows; holes, glass and models that opt out do not', async () => {
  const casters = {
    solid: {},
    hole: { material: { alpha: { mode: 'cutout', opacity: 0.1 } } },
    glass: { material: { alpha: { mode: 'blend', opacity: 0.9 } } },
    ghost: { castsShadow: false },
  };
  const { snap } = await drawnProps({
    shadows: true,
    models: { wall: {}, ...casters },
    level: {
      lighting: studio(0.1, 0.3),
      // They stand behind the camera.
      entities: withIds(
        prop('wall', [0, 0, 0], { scale: 8 }),
        Object.keys(casters).map((model, i) => prop(model, [i - 1.5, 0, 6])),
      ),
    },
  });
  const { on } = snap();
  for (const [i, light] of [0.1, 0.4, 0.4, 0.4].entries()) expectLight(on([i - 1.5, 0, 0]), light);
});

test('wind moves the top of a prop and not its foot, and copies vary in colour', async () => {
  const positions = square().positions.map((value, i) => (i % 3 === 1 ? (value + 0.5) * 2 : value));
  const { snap } = await drawnProps({
    distance: 5,
    models: { tree: { model: squareModel({}, { positions }), sway: 0.5, variation: 0.3 } },
    level: {
      wind: { direction: 90, strength: 1 },
      entities: withIds([-2, 0, 2].map((x) => prop('tree', [x, 0, 0]))),
    },
  });
  const shots = [0, 1, 2, 3, 4].map(() => snap(0.2));
  const pictures = (y) =>
    new Set(shots.map(({ on }) => `${Array.from({ length: 90 }, (_, i) => on([i / 15 - 3, y, 0])[0] > 80)}`)).size;
  expect(pictures(1.9)).toBeGreaterThan(2);
  expect(pictures(0.01)).toBe(1);
  expect(new Set([-2, 0, 2].map((x) => `${shots[0].on([x, 0.2, 0])}`)).size).toBe(3);
});
