import { set, setComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { Light, lights, Transform, useLighting, useProps } from 'highmeadow';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/math/random.ts';
import { light, prop, withIds } from '../../support/entities.ts';
import { drawnProps, expectLight, studio } from '../../support/props.ts';

const DARK = 0.01;
const WHITE = { mode: 'live', color: '#ffffff' };
const wall = prop('square', [0, 0, 0], { scale: 40 });

/** A white wall in the plane Z = 0, in the dark. */
const drawnWall = (entities, { lighting = studio(DARK), ...setup } = {}) =>
  drawnProps({
    models: { square: {} },
    level: { lighting, entities: withIds(wall, entities) },
    plugins: [lights],
    ...setup,
  });

/** The point of the wall in the middle of a pixel. */
function onWall({ renderer }, { width, height }, x, y) {
  const { eye, pixelsPerMetre } = renderer.view;
  return [
    eye[0] + ((x + 0.5 - width / 2) * eye[2]) / pixelsPerMetre,
    eye[1] + ((height / 2 - y - 0.5) * eye[2]) / pixelsPerMetre,
    0,
  ];
}

/** The manual's formula. `facing` is the way that a spot points in the world. */
function lightFrom({ position, Light: { intensity, range, spot }, facing }, point) {
  const ray = vec3.sub([], point, position);
  const distance = vec3.length(ray);
  let share = Math.max(1 - (distance / range) ** 4, 0) ** 2;
  if (spot) {
    const [inner, outer] = [spot.inner, spot.outer].map((degrees) => Math.cos((degrees * Math.PI) / 180));
    const t = Math.min(Math.max((Math.cos(vec3.angle(ray, facing)) - outer) / (inner - outer), 0), 1);
    share *= t * t * (3 - 2 * t);
  }
  return (intensity * share * position[2]) / distance ** 3;
}

function expectWall(drawn, shot, lamps) {
  for (let y = 1; y < shot.height; y += 5)
    for (let x = 1; x < shot.width; x += 5) {
      const point = onWall(drawn, shot, x, y);
      const wanted = [DARK, DARK, DARK];
      for (const lamp of lamps) wanted[lamp.channel] += lightFrom(lamp, point);
      expectLight(shot.at(x, y), wanted, 2.5);
    }
}

test('1,024 point and spot lights add up as the formula says', async () => {
  const random = seededRandom(3);
  const between = (from, to) => from + (to - from) * random();
  const lamps = Array.from({ length: 1024 }, (_, i) => {
    const spot = i % 4 === 0 ? { direction: [1, 0.3, -2], inner: between(5, 20), outer: between(30, 80) } : undefined;
    const fields = {
      mode: 'live',
      color: ['#ff0000', '#00ff00', '#0000ff'][i % 3],
      intensity: 0.02,
      range: between(1, 1.6),
      spot,
    };
    const position = [between(-6, 6), between(-4, 4), between(0.6, 0.9)];
    // Rolled half a turn, which the spot must follow.
    return { ...light(position, fields), channel: i % 3, facing: [-1, -0.3, -2] };
  });
  const drawn = await drawnWall(
    lamps.map(({ position, Light }) => ({ position, rotation: [0, 0, 180], Light })),
    { distance: 10 },
  );
  expectWall(drawn, drawn.snap(), lamps);
  expect(drawn.app.profile.tally('lights').drawn).toBe(1024);
});

test('code adds, moves, colours and switches a light, and states fade it', async () => {
  const lighting = ['noon', 'dusk'].map((name) => ({ ...studio(DARK)[0], name }));
  const { app, snap, loseAndRestoreContext } = await drawnWall([light([0, 0, 1])], { lighting });
  expectLight(snap().centre, DARK);
  const lamp = app.spawn(
    set(Transform, { position: [0, 0, 2] }),
    set(Light, { color: '#ffffff', intensity: 1, range: 50 }),
  );
  snap();
  await app.assets.settled();
  expectLight(snap().centre, DARK + 1 / 4);
  Transform.position[lamp * 3 + 2] = 3;
  setComponent(app.world, lamp, Light, { color: '#00ff00' });
  const lost = app.spawn(set(Light, {}));
  Transform.position[lost * 3] = Number.NaN;
  expectLight(snap().centre, [DARK, DARK + 1 / 9, DARK]);
  await loseAndRestoreContext();
  expectLight(snap().centre, [DARK, DARK + 1 / 9, DARK]);
  Light.enabled[lamp] = 0;
  expectLight(snap().centre, DARK);
  setComponent(app.world, lamp, Light, { enabled: true, states: ['dusk'] });
  expectLight(snap().centre, DARK);
  useLighting(app).fadeTo('dusk', 0.1);
  expectLight(snap(0.05).centre, [DARK, DARK + 1 / 18, DARK]);
});

test('shadows fall where rays say, through every face, and follow what moves or goes', async () => {
  const lamp = light([0, 0, 1], { ...WHITE, intensity: 0.4, range: 30 });
  const places = [
    [0.1, 0.1],
    [1, 0],
    [-1, 0.2],
    [0, 0.9],
    [-0.2, -0.9],
  ];
  const blocks = places.map(([x, y], i) => prop('square', [x, y, 0.5], { scale: 0.3, name: `${i}`, moves: i === 1 }));
  // The lantern's own floor.
  const housing = prop('square', [0, 0, 0.8], { scale: 0.05 });
  const drawn = await drawnWall([lamp, ...blocks, housing], { shadows: true, width: 256, height: 192, distance: 6 });
  const { app, renderer, snap } = drawn;

  function expectShadows() {
    const shot = snap();
    /** How far outside the nearest block a ray from the wall passes. */
    const clearance = (point, to) => {
      const [x, y] = vec3.lerp([], point, to, 0.5 / to[2]);
      return Math.min(...places.map((at) => Math.max(Math.abs(x - at[0]), Math.abs(y - at[1])) - 0.15));
    };
    let shaded = 0;
    for (let y = 0; y < shot.height; y += 3)
      for (let x = 0; x < shot.width; x += 3) {
        const point = onWall(drawn, shot, x, y);
        const clear = clearance(point, lamp.position);
        if (Math.abs(clear) < 0.06 || clearance(point, renderer.view.eye) < 0.05) continue;
        shaded += clear < 0;
        expectLight(shot.at(x, y), DARK + (clear > 0 ? lightFrom(lamp, point) : 0), 2.5);
      }
    expect(shaded).toBeGreaterThan(20);
    return renderer.gpu.counts.draws;
  }

  expectShadows();
  const [filling, kept] = [expectShadows(), expectShadows()];
  expect(kept).toBeLessThanOrEqual(filling - 5);
  places[1] = [0.8, -0.7];
  Transform.position.set(places[1], app.entities.get('1') * 3);
  expectShadows();
  app.despawn(useProps(app).find('4'));
  places.pop();
  expectShadows();
  lamp.position = [0.2, 0.1, 1];
  Transform.position.set(lamp.position, app.query(Light)[0] * 3);
  expectShadows();
});

test('the shadow of a far lamp trails what moves by one short frame at most', async () => {
  const lamp = light([0, 0, 4], { ...WHITE, intensity: 8, range: 30 });
  const block = prop('square', [2, 0, 2], { name: 'block', moves: true });
  const { app, renderer, snap } = await drawnWall([lamp, block], { shadows: true, distance: 24 });
  const isShaded = (seconds) => {
    const { at, width, height } = snap(seconds);
    return at(Math.round(width / 2 + (4 * renderer.view.pixelsPerMetre) / 24), height / 2)[0] < 50;
  };
  const moveTo = (x) => Transform.position.set([x], app.entities.get('block') * 3);
  for (let i = 0; i < 3; i++) snap(1 / 60);
  // Three frames a move, so that it falls on both of the lamp's turns.
  const first = [-2, 2].map((x) => {
    moveTo(x);
    const frames = [0, 1, 2].map(() => isShaded(1 / 60) === x > 0);
    expect(frames.slice(1)).toEqual([true, true]);
    return frames[0];
  });
  expect(first.toSorted()).toEqual([false, true]);
  for (const x of [-2, 2]) {
    moveTo(x);
    expect(isShaded(1 / 30)).toBe(x > 0);
  }
});

test('a light out of view adds no draw', async () => {
  const { app, renderer, snap } = await drawnWall([light([0, 0, 30], { ...WHITE, range: 5 })], { shadows: true });
  const drawsNow = () => [0, 1, 2, 3].map(() => snap() && renderer.gpu.counts.draws)[3];
  const withLight = drawsNow();
  expect(app.profile.tally('lights')).toMatchObject({ drawn: 0, culled: 1 });
  app.despawn(app.query(Light)[0]);
  expect(drawsNow()).toBe(withLight);
});
