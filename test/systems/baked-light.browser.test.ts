import { expect, onTestFinished, test, vi } from 'vitest';
import { addProbeLight, ProbeLight } from '../../components/probe-light.ts';
import { Prop } from '../../components/prop.ts';
import { addTransform } from '../../components/transform.ts';
import { gridBake, paintedState } from '../../src/devtools/painted-bake.ts';
import { encodeLight } from '../../src/formats/bake/encoding.ts';
import { PROBE_SAMPLE } from '../../src/formats/bake/probe-sample.ts';
import { blankProbes, PROBE } from '../../src/formats/bake/probes.ts';
import { useLighting } from '../../src/render/lighting.ts';
import { useBakedLight } from '../../systems/baked-light/baked-light.ts';
import { useProps } from '../../systems/props/props.ts';
import { terrain } from '../../systems/terrain/index.ts';
import { drawnApp } from '../support/browser.ts';
import { prop, withIds } from '../support/entities.ts';
import { drawnProps, expectLight, picture, squareModel, studio } from '../support/props.ts';

/** Sixteen cells round the origin, with probes from 4 m below to 4 m above. */
const CELLS = Array.from({ length: 16 }, (_, i) => [(i % 4) - 2, (i >> 2) - 2, -2, 4, '']);
const PROBE_LIGHT = [0.05, 0.3, 0.15];
const twoStates = (lighting) => ['noon', 'dusk'].map((name) => ({ ...lighting[0], name }));
const inRow = (...xs) => xs.map((x) => prop('quad', [x, 0, 0]));
const setAll = ({ data, channels }, first, bytes) => {
  for (let at = 0; at < data.length; at += channels) data.set(bytes, at + first);
};

/** A plugin that stands in for a bake, with a `lightAt` for each state. `touchUp` may change each state. */
const paintBake =
  (lights, touchUp = () => {}, model = squareModel()) =>
  (app) => {
    const baked = useBakedLight(app);
    baked.bake = gridBake(app.level, { quad: model }, 4, CELLS);
    for (const [i, lightAt] of lights.entries()) {
      const state = paintedState(baked.bake, lightAt);
      state.probes = blankProbes(new Uint8Array(baked.bake.grid.nodeCount).fill(1));
      setAll(state.probes, 0, [...PROBE_LIGHT.map((value) => encodeLight(value / (i + 1))), ...Array(9).fill(128)]);
      setAll(state.probes, PROBE.sun, [255]);
      touchUp(state);
      baked.states[i] = state;
    }
  };

test('each copy shows its own rectangle, states cross-fade, and a moved prop takes the probes', async () => {
  const noon = (prop, _u, _v, channel) => (channel === prop ? 0.45 : 0.05);
  const dusk = (_prop, u) => (u < 0.5 ? 0.02 : 0.3);
  const { app, snap, loseAndRestoreContext } = await drawnProps({
    models: { quad: {} },
    level: { lighting: twoStates(studio(0.4)), entities: withIds(inRow(-1, 0, 1)) },
    before: paintBake([noon, dusk]),
  });
  const expectFade = (shot, share) => {
    for (const prop of [0, 1, 2])
      expectLight(
        shot.on([prop - 1 + 0.25, 0, 0]),
        [0, 1, 2].map((c) => noon(prop, 0, 0, c) * (1 - share) + 0.3 * share),
        3,
      );
  };
  expectFade(snap(), 0);
  const lighting = useLighting(app);
  lighting.fadeTo('dusk', 0.1);
  const halfway = snap(0.05);
  expect(lighting.weights[1]).toBeCloseTo(0.5);
  expectFade(halfway, 0.5);
  await loseAndRestoreContext();
  expectFade(snap(), 0.5);
  const late = snap(0.1);
  expectFade(late, 1);
  expectLight(late.on([-0.25, 0, 0]), 0.02, 3);

  const props = useProps(app);
  const [first] = app.query(Prop);
  props.place(first, { position: [-1, 1.2, 0] });
  expectLight(
    snap().on([-1, 1.2, 0]),
    PROBE_LIGHT.map((value) => value / 2),
    3,
  );
  props.place(first, { position: [-1, 0, 0] });
  expectFade(snap(), 1);
  // So does another that is spawned in its place.
  app.despawn(first);
  props.spawn({ model: 'quad', position: [-1, 0, 0] });
  expectFade(snap(), 1);
});

test('ProbeLight follows the probes, and is the open sky beyond them', async () => {
  const { app, snap } = await drawnProps({ models: { quad: {} }, before: paintBake([() => 0]) });
  const [inside, outside] = [0, 100].map((x) => {
    const entity = app.spawn();
    addTransform(app.world, entity, [x, 0, 0]);
    addProbeLight(app.world, entity);
    return entity * PROBE_SAMPLE.length;
  });
  snap();
  expect(ProbeLight.sample[inside + PROBE_SAMPLE.green + 3]).toBeCloseTo(PROBE_LIGHT[1], 1.8);
  expect([inside, outside].map((at) => ProbeLight.sample[at + PROBE_SAMPLE.coverage])).toEqual([1, 0]);
});

test('baked and real-time shadows do not double up', async () => {
  const { snap } = await drawnProps({
    shadows: true,
    models: { quad: {} },
    level: {
      lighting: studio(0.1, 0.3),
      entities: withIds(prop('quad', [0, 0, 0], { scale: 4 }), prop('quad', [-1, 0, 6])),
    },
    before: paintBake([() => 0.1], ({ light }) => setAll(light, 3, [128])),
  });
  const { on } = snap();
  expectLight(on([1, 0, 0]), 0.1 + 0.3 * 0.5, 3);
  expectLight(on([-1, 0, 0]), 0.1, 3);
});

test("bumps that face the lightmap's dominant direction are brighter", async () => {
  const { snap } = await drawnProps({
    files: { bumps: picture([...Array(4).fill([51, 128, 255, 255]), ...Array(4).fill([204, 128, 255, 255])]) },
    models: { quad: { material: { normal: 'bumps' } } },
    before: paintBake([() => 0.2], ({ direction }) => setAll(direction, 0, [128 + 64, 128, 128])),
  });
  const { of } = snap();
  expectLight(of('quad', -0.25), 0.2 * (1 - 0.6 * 0.5), 3);
  expectLight(of('quad', 0.25), 0.2 * (1 + 0.6 * 0.5), 3);
});

test('the ground map lights the terrain near props, and not beyond', async () => {
  const { snap, look } = await drawnProps({
    models: { quad: {} },
    level: { terrain: { layers: [{ name: 'chalk', roughness: 1 }] } },
    before: paintBake([() => 0], ({ ground }) => setAll(ground, 0, [...PROBE_LIGHT.map(encodeLight), 255])),
    plugins: [terrain],
    ground: undefined,
  });
  look([0, 50, 0], [0, 0, 0]);
  const { on } = snap();
  expectLight(on([3, 0, -3]), PROBE_LIGHT, 6);
  expectLight(on([22, 0, 0]), 0.4, 6);
});

test('a missing bake, or one of a model that has changed shape, leaves props lit', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const missing = await drawnProps({ models: { quad: {} }, level: { bake: { file: 'bake/gone.json' } } });
  expectLight(missing.snap().centre, 0.4);
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/bake\/gone.json[\s\S]*npm run bake/));

  const older = squareModel({}, { positions: new Float32Array(12) });
  const stale = await drawnProps({ models: { quad: {} }, before: paintBake([() => 0], undefined, older) });
  expectLight(stale.snap().centre, PROBE_LIGHT, 3);
});

test('a game that leaves out the plugin reads no bake', async () => {
  const read = vi.fn(async () => new Uint8Array());
  await drawnApp({ level: { bake: { file: 'bakes/a.json' } }, read, plugins: [(app) => useBakedLight(app).loaded] });
  expect(read).not.toHaveBeenCalled();
});

test('props are drawn before their lightmap has streamed in', async () => {
  const held = [];
  const before = paintBake([() => 0.1]);
  const holdRefining = (app) => {
    const baked = useBakedLight(app);
    baked.latest = () => new Promise((resolve) => held.push(() => resolve(baked.bake)));
    app.assets.stream = (work) => new Promise((resolve) => held.push(async () => resolve(await work())));
  };
  const { snap } = await drawnProps({ models: { quad: {} }, before, plugins: [holdRefining] });
  expectLight(snap().centre, PROBE_LIGHT, 3);
  await Promise.all(held.map((release) => release()));
  expectLight(snap().centre, 0.1, 3);
});

test('under the clock, lightmaps and probes take the sky of the hour and lamps by night, with no old sun left', async () => {
  const lighting = [
    { name: 'noon', sun: { azimuth: 180 }, sky: { clouds: 0 }, visibility: 1e9 },
    { name: 'dusk', sun: { elevation: 0 }, sky: { intensity: 0.4 } },
  ];
  // Each prop sees half of the sky. The second has a warm patch of bounce at noon, and the third a lamp at dusk.
  const [SKY, BOUNCE, LAMP] = [
    [0.14, 0.33, 0.73],
    [0.3, 0.18, 0.045],
    [0.2, 0.1, 0.03],
  ];
  const noon = (prop, _u, _v, c) => SKY[c] / 2 + (prop === 1 ? BOUNCE[c] : 0);
  const dusk = (prop, _u, _v, c) => SKY[c] / 5 + (prop === 2 ? LAMP[c] : 0);
  const toPaint = [noon, dusk];
  const { app, snap } = await drawnProps({
    models: { quad: {} },
    level: { lighting, entities: withIds(inRow(-1, 0, 1)) },
    query: 'time=23:00',
    shadows: true,
    before: paintBake([noon, dusk], ({ light, probes }) => {
      const lightAt = toPaint.shift();
      setAll(light, 3, [0]);
      setAll(
        probes,
        0,
        [0, 1, 2].map((c) => encodeLight(lightAt(2, 0, 0, c))),
      );
    }),
  });
  const now = useLighting(app);
  const lightsAt = (time) => {
    now.time = time;
    const { on } = snap();
    return [-1, 0, 1].map((x) => on([x, 0, 0]).map((byte) => (byte / 255) ** 2.2 / now.exposure));
  };
  const [plain, bounced, lamp] = lightsAt(19.6);
  const probe = new Float32Array(PROBE_SAMPLE.length);
  useBakedLight(app).sample(probe, 0, [0, 0, 0]);
  for (const c of [0, 1, 2]) {
    expect(bounced[c]).toBeCloseTo(plain[c], 2);
    expect(Math.abs(lamp[c] - plain[c] - LAMP[c])).toBeLessThan(0.03);
    expect(Math.abs(probe[c * 4 + 3] - lamp[c])).toBeLessThan(0.015);
    expect(plain[c] / (now.zenith[c] * 0.9 + now.horizon[c] * 0.1 + now.fill[c])).toBeCloseTo(0.55, 1);
  }
  // At 07:00 the sun is behind them. At 09:30 it reaches them, though the bake says that it never does.
  const [early, , unlit] = lightsAt(7);
  expect(unlit[0]).toBeCloseTo(early[0], 1.7);
  expect(lightsAt(9.5)[0][0]).toBeGreaterThan(0.45);
});
