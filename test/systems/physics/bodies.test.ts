import { setComponent } from 'bitecs';
import {
  applyForce,
  applyImpulse,
  Body,
  Collider,
  carry,
  GROUND,
  Joint,
  jump,
  loadPhysics,
  loadWorld,
  NOBODY,
  onContact,
  Prop,
  raycast,
  release,
  saveWorld,
  seededRandom,
  Trampler,
  Transform,
  useRandom,
  Walker,
  yawOf,
} from 'highmeadow';
import { describe, expect, test, vi } from 'vitest';
import { lathe } from '../../../systems/collision/primitives.ts';
import { fieldOf, positionOf } from '../../support/app.ts';
import { prop } from '../../support/entities.ts';
import { ball, block, body, modelOf, near, yard } from './yard.ts';

const start = { position: [0, 0, 0] };
const degreesOf = (entity) => (yawOf(entity) * 180) / Math.PI;

describe('a body', () => {
  test('falls as things do, comes to rest, sleeps, and wakes when its floor goes', async () => {
    const { app, run, get } = await yard([
      body('box', [0, 10, 0]),
      prop('cube', [0, 0, 0], { name: 'floor', scale: 3 }),
    ]);
    const box = get('box');
    run(1);
    expect(Body.velocity[box * 3 + 1]).toBeCloseTo(-9.7, 0);
    run(4);
    expect([...positionOf(box), Body.asleep[box]]).toEqual(near([0, 3.5, 0, 1]));
    app.despawn(get('floor'));
    run(2);
    expect(positionOf(box)[1]).toBeCloseTo(0.5, 1);
  });

  test('that is a prop takes its model’s hull, moves, parts the grass and is met by rays where it lies', async () => {
    const { app, run, get } = await yard([{ ...prop('cube', [0, 4, 0], { name: 'crate', scale: 2 }), Body: {} }]);
    const crate = get('crate');
    run(2);
    expect([positionOf(crate)[1], Prop.moves[crate], Trampler.radius[crate]]).toEqual(near([0, 1, 1.35]));
    expect(raycast(app, [0, 9, 0], [0, -1, 0])).toMatchObject({ entity: crate, distance: expect.closeTo(7, 1) });
  });

  test('lies on the very triangles that the terrain is drawn with, on a grid that is not square', async () => {
    const random = seededRandom(1);
    const field = fieldOf(() => random() * 3, 101, 71, 400);
    const spots = Array.from({ length: 60 }, () => [(random() - 0.5) * 398, 4, (random() - 0.5) * 398]);
    const { app, run } = await yard(
      spots.map((spot, i) => ball(`${i}`, spot, {}, { size: [0.02, 0.02, 0.02] })),
      { field },
    );
    const gaps = new Map();
    onContact(app, Body, {
      onBegin: ({ entity, point: [x, y, z] }) => gaps.has(entity) || gaps.set(entity, y - app.ground.heightAt(x, z)),
    });
    run(1.2);
    expect(gaps.size).toBe(60);
    expect(Math.max(...[...gaps.values()].map(Math.abs))).toBeLessThan(0.04);
  });

  test('answers impulses and forces by its mass, and spins when hit off centre', async () => {
    const free = { gravity: 0, drag: 0, spinDrag: 0, mass: 6 };
    const { app, run, get } = await yard([body('a', [0, 9, 0], free), body('b', [9, 9, 0], free)]);
    const [a, b] = [get('a'), get('b')];
    applyImpulse(a, [0, 0, 12], [0.5, 9, 0]);
    app.addSystem('fixed', 'engine', () => applyForce(b, [0, 3, 0]), { before: 'physics' });
    run(2.02);
    // A cube's inertia is m / 6.
    expect([Body.velocity[a * 3 + 2], Body.spin[a * 3 + 1], Body.velocity[b * 3 + 1]]).toEqual(near([2, -6, 1]));
    expect(() => applyImpulse(a, [Number.NaN, 0, 0])).toThrow('applyImpulse');
  });

  test('bounces by `bounce`, and slides by `friction`', async () => {
    const slider = (name, z, friction) => body(name, [0, 0.5, z], { velocity: [6, 0, 0], drag: 0 }, { friction });
    const { run, get } = await yard([
      ball('ball', [0, 4.2, 0], { drag: 0 }, { bounce: 0.7 }),
      slider('ice', 5, 0.05),
      slider('wood', 9, 0.6),
    ]);
    run(1);
    let top = 0;
    run(1, () => (top = Math.max(top, positionOf(get('ball'))[1] - 0.2)));
    expect(top).toBeCloseTo(4 * 0.49, 0);
    expect([positionOf(get('ice'))[0], positionOf(get('wood'))[0]]).toEqual(near([11, 36 / 2 / 0.6 / 9.81], 0));
  });

  test.each([
    ['a thin wall', block('wall', [30, 5, 0], [0.02, 10, 10])],
    ['a prop', prop('cube', [30, 0, 0], { scale: [0.02, 10, 10] })],
    ['a moving wall', body('wall', [30, 5, 0], { type: 'kinematic', velocity: [0, 0, 0.5] }, { size: [0.02, 10, 10] })],
    ['a heavy body', body('wall', [30, 5, 0], { mass: 1e5, gravity: 0 }, { size: [0.02, 9, 10] })],
  ])('at 300 m/s does not pass through %s', async (_, wall) => {
    const { run, get } = await yard([
      ball('shot', [0, 5, 0], { velocity: [300, 0, 0], mass: 0.1 }, { size: [0.1, 0.1, 0.1] }),
      wall,
    ]);
    run(0.5, () => expect(positionOf(get('shot'))[0]).toBeLessThan(30.1));
  });

  test('passes through layers that either ignores', async () => {
    const net = block('net', [0, 2, 0], [9, 0.2, 9], { layer: 'net', ignores: ['fish'] });
    const balls = [
      ball('a', [0, 3, 0]),
      ball('b', [1, 3, 0], {}, { ignores: ['net'] }),
      ball('c', [2, 3, 0], {}, { layer: 'fish' }),
    ];
    const { run, get } = await yard([net, ...balls]);
    run(2);
    expect(['a', 'b', 'c'].map((name) => positionOf(get(name))[1])).toEqual(near([2.3, 0.2, 0.2]));
  });

  test('is shaped by its children too', async () => {
    const leg = (x) => ({ ...block('leg', [x, -1, 0], [0.2, 2, 2]), parent: 'table' });
    const { run, get } = await yard([body('table', [0, 3, 0], {}, { size: [3, 0.2, 2] }), leg(-1), leg(1)]);
    run(3);
    expect([positionOf(get('table')), positionOf(get('leg'))]).toEqual([near([0, 2, 0]), near([-1, 1, 0])]);
  });

  test('rides a kinematic platform, and is shoved by a prop that comes from afar', async () => {
    const lift = body('lift', [0, 2, 0], { type: 'kinematic', velocity: [1, 0.5, 0] }, { size: [4, 0.2, 4] });
    const plough = prop('cube', [-30, 0, 20], { name: 'plough', scale: [1, 2, 4], moves: true });
    const { app, run, get } = await yard([lift, plough, body('load', [0, 2.6, 0]), body('snow', [0, 0.5, 20])]);
    app.addSystem('fixed', 'plough', () => (Transform.position[get('plough') * 3] += 5 / 60), { before: 'physics' });
    run(8);
    expect(positionOf(get('load'))).toEqual(near([8, 6.6, 0], 0));
    expect(positionOf(get('snow'))[0]).toBeGreaterThan(10.5);
  });

  test('follows the ground as it is sculpted, and keeps within the level', async () => {
    const { app, run, get } = await yard([
      body('box', [0, 0.5, 0]),
      ball('ball', [120, 1, 0], { velocity: [60, 0, 0] }),
    ]);
    for (const height of [5, -3]) {
      run(3);
      app.ground.field.heights.fill(height);
      app.ground.heightsChanged.emit({ left: 0, top: 0, right: 256, bottom: 256 });
      run(3);
      expect(positionOf(get('box'))[1]).toBeCloseTo(height + 0.5, 1);
    }
    expect(positionOf(get('ball'))[0]).toBeLessThan(128);
  });

  test('floats by its buoyancy, lies flat, and then sleeps', async () => {
    const plank = body('plank', [9, 1, 0], {}, { size: [3, 0.3, 2] }, { rotation: [50, 0, 20] });
    const { app, run, get } = await yard(
      [body('cork', [0, 3, 0], { buoyancy: 4 }), body('stone', [4, 3, 0], { buoyancy: 0.4 }), plank],
      { height: () => -6, water: { level: 0 } },
    );
    run(15);
    expect(['cork', 'stone', 'plank'].map((name) => positionOf(get(name))[1])).toEqual(near([0.25, -5.5, 0]));
    expect(raycast(app, [9, 5, 0], [0, -1, 0]).normal[1]).toBeCloseTo(1, 2);
    expect(Body.asleep[get('plank')]).toBe(1);
  });

  test('goes where it is written, changes type, and shrugs off a NaN', async () => {
    const { app, run, get } = await yard([body('box', [0, 0.5, 0])]);
    const box = get('box');
    run(3);
    setComponent(app.world, box, Transform, { position: [90, 5, 90], scale: 2 });
    run(3);
    expect(positionOf(box)).toEqual(near([90, 1, 90]));
    const error = vi.spyOn(console, 'error').mockImplementation(() => {});
    Body.velocity[box * 3] = Number.NaN;
    run(0.1);
    error.mockRestore();
    setComponent(app.world, box, Body, { type: 'kinematic', velocity: [0, 2, 0] });
    run(1);
    expect(positionOf(box)).toEqual(near([90, 3, 90]));
    setComponent(app.world, box, Body, { type: 'dynamic' });
    run(3);
    expect(positionOf(box)).toEqual(near([90, 1, 90]));
  });
});

describe('a joint', () => {
  const door = (Joint) =>
    body('door', [0.5, 1.2, 3], { mass: 20 }, { size: [1, 2, 0.1] }, { Joint: { anchor: [-0.5, 0, 0], ...Joint } });

  test('hangs a door that a walker pushes open, as far as its limit, which a save keeps', async () => {
    const level = { start: { position: [0.6, 0, 0] } };
    const { app, walk, get, me } = await yard([door({ min: -100, max: 0 })], level);
    walk(0, 2, 4);
    expect(positionOf(me)[2]).toBeGreaterThan(5);
    expect(degreesOf(get('door'))).toBeLessThan(-60);
    const save = JSON.parse(JSON.stringify(saveWorld(app, [Body, Transform])));
    const later = await yard([door({ min: -100, max: 0 })], level);
    loadWorld(later.app, [Body, Transform], save);
    expect(degreesOf(later.get('door'))).toBeCloseTo(degreesOf(get('door')), 0);
    for (const [speed, end] of [
      [-90, -100],
      [90, 0],
    ]) {
      setComponent(later.app.world, later.get('door'), Joint, { speed, torque: 50 });
      later.run(3);
      expect(degreesOf(later.get('door'))).toBeCloseTo(end, 0);
    }
  });

  test('fixes one body to another until that is despawned', async () => {
    const crane = body('crane', [0, 9, 0], { type: 'kinematic', velocity: [1, 0, 0] });
    const hung = (name, y, to) => body(name, [0, y, 0], {}, {}, { Joint: { type: 'fixed', to } });
    const { app, run, get } = await yard([crane, hung('hook', 7, 'crane'), hung('load', 5, 'hook')]);
    run(2);
    expect(positionOf(get('load'))).toEqual(near([2, 5, 0]));
    app.despawn(get('hook'));
    run(2);
    expect(positionOf(get('load'))[1]).toBeCloseTo(0.5, 1);
  });
});

test('a contact begins and ends once, with its point, normal and speed, across the terrain’s tiles too', async () => {
  const { app, run, get } = await yard([body('box', [0, 5.5, 0], { drag: 0 })]);
  const [box, heard] = [get('box'), []];
  onContact(app, Collider, { onBegin: (contact) => heard.push(contact), onEnd: (...pair) => heard.push(pair) });
  run(3);
  app.despawn(box);
  run(0.1);
  expect(heard).toEqual([
    {
      entity: box,
      other: GROUND,
      normal: near([0, 1, 0]),
      point: [expect.any(Number), expect.closeTo(0, 1), expect.any(Number)],
      speed: expect.closeTo(9.9, 0),
    },
    [box, GROUND],
  ]);
});

describe('a walker', () => {
  test('pushes a light crate along, but not a heavy one, nor through a wall', async () => {
    const crates = [body('light', [0, 0.5, 2], { mass: 20 }), body('heavy', [0, 0.5, -2], { mass: 400 })];
    const { walk, get, me } = await yard([...crates, block('wall', [0, 1, 8], [9, 2, 0.05])], { start });
    walk(0, -2, 2);
    expect(positionOf(get('heavy'))[2]).toBeCloseTo(-2, 1);
    walk(0, 2, 8);
    expect([positionOf(get('light')), positionOf(me)]).toEqual([near([0, 0.5, 7.5], 0), near([0, 0, 6.7], 0)]);
  });

  test('kicks a ball, and is not stopped by it', async () => {
    const { walk, get, me } = await yard([ball('ball', [0, 0.2, 2], { mass: 0.5 })], { start });
    walk(0, 4, 1, () => expect(positionOf(me)[1]).toBe(0));
    expect(positionOf(me)[2]).toBeGreaterThan(3.5);
    expect(positionOf(get('ball'))[2]).toBeGreaterThan(3.7);
  });

  test('stands on a drifting raft, weighs it down, and lands on it again', async () => {
    const raft = body('raft', [0, 0, 0], { mass: 200 }, { size: [4, 0.4, 4] });
    const { app, run, get, me } = await yard([raft], {
      height: () => -6,
      water: { level: 0 },
      start: { position: [0, 0.2, 0] },
    });
    app.addSystem('fixed', 'current', () => applyForce(get('raft'), [800, 0, 0]), { before: 'physics' });
    run(4);
    expect(positionOf(get('raft'))[1]).toBeCloseTo(-0.07, 1);
    jump(me);
    run(2);
    expect(positionOf(me)[0]).toBeGreaterThan(6);
    expect([positionOf(me)[0] - positionOf(get('raft'))[0], Walker.support[me]]).toEqual([
      expect.closeTo(0, 0),
      get('raft'),
    ]);
  });

  test('carries a crate at a run, throws it, and drops one that a wall holds back', async () => {
    const { run, walk, get, me } = await yard(
      [
        body('crate', [0, 0.4, 1.2], {}, { size: [0.8, 0.8, 0.8] }),
        block('bars', [-20, 2, 0], [0.1, 4, 99], { ignores: ['walker'] }),
      ],
      { start },
    );
    const crate = get('crate');
    carry(crate, me);
    walk(0, 6, 2);
    expect(Walker.groundSpeed[me]).toBeCloseTo(6);
    expect(positionOf(crate)).toEqual(near([0, 1, positionOf(me)[2] + 1], 0));
    walk(-6, 0, 5);
    expect([Body.carrier[crate], positionOf(crate)[0] > -20]).toEqual([NOBODY, true]);
    walk(6, 0, 3);
    walk(0, 0, 1);
    Transform.position.set([positionOf(me)[0] + 1, 1, positionOf(me)[2]], crate * 3);
    carry(crate, me);
    run(1);
    release(crate, [9, 5, 0]);
    run(1);
    expect(positionOf(crate)[0] - positionOf(me)[0]).toBeCloseTo(9.5, 0);
  });
});

test('play replays exactly from a seed, at any frame rate', async () => {
  const rain = (app) => {
    loadPhysics(app);
    const random = useRandom(app);
    app.every(0.05, () =>
      app.entities.spawn({ position: [random() * 3, 9, random() * 3], Body: { spin: [random(), 2, 0] } }),
    );
    app.after(4, () => (app.snapshot = app.query(Body).map(positionOf)));
  };
  const ends = [];
  for (const [seed, rate] of [
    [7, 60],
    [7, 144],
    [7, 25],
    [8, 60],
  ]) {
    const { app, run } = await yard([prop('cube', [1, 0, 1], { scale: 2 })], {
      seed,
      plugins: [rain],
      height: (x, z) => Math.sin(x) * Math.cos(z),
    });
    run(4.2, undefined, rate);
    ends.push(app.snapshot);
  }
  expect(ends[0].length).toBeGreaterThan(70);
  expect([ends[1], ends[2]]).toEqual([ends[0], ends[0]]);
  expect(ends[3]).not.toEqual(ends[0]);
});

test('a level with no dynamic body loads nothing for physics', async () => {
  const { app, run } = await yard([body('lift', [0, 2, 0], { type: 'kinematic', spin: [0, 1, 0] })]);
  const { started } = app.assets.progress;
  run(1);
  expect([yawOf(app.entities.get('lift')), app.assets.progress.started]).toEqual([expect.closeTo(1, 1), started]);
  app.entities.spawn(body('box', [0, 5, 0]));
  run(0.1);
  expect(app.assets.progress.started).toBe(started + 1);
});

test('a body that grows from nothing ends as large and as solid as any', async () => {
  const { app, run, walk, get, me } = await yard([body('box', [0, 1, 3], { mass: 900 }, {}, { scale: 0 })], { start });
  app.tween(0.5, (share) => Transform.scale.fill(share * 2, get('box') * 3, get('box') * 3 + 3));
  run(3);
  walk(0, 3, 2);
  expect([positionOf(get('box'))[1], positionOf(me)[2]]).toEqual([expect.closeTo(1, 1), expect.closeTo(1.7, 0)]);
});

test('a load that does not keep velocities leaves a body at rest', async () => {
  const { app, run, get } = await yard([body('box', [0, 0.5, 0])]);
  const save = saveWorld(app, [Transform]);
  applyImpulse(get('box'), [200, 50, 0]);
  run(0.2);
  loadWorld(app, [Transform], save);
  run(1);
  expect(positionOf(get('box'))).toEqual(near([0, 0.5, 0]));
});

test.each([6, 10, 32])('drums of %i sides stand on a gentle slope, whichever way they face', async (sides) => {
  const positions = new Float32Array(
    lathe(
      [
        [0, 0],
        [0.35, 0],
        [0.35, 1],
        [0, 1],
      ],
      sides,
    ).flat(),
  );
  const made = {
    drum: modelOf({ positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) }),
  };
  const height = (x, z) => z * 0.15 + x * 0.04 + Math.sin(x * 9 + z * 5) * 0.004;
  const drums = Array.from({ length: 25 }, (_, i) => {
    const [x, z] = [(i % 5) * 3.3, Math.floor(i / 5) * 3.1];
    return { ...prop('drum', [x, height(x, z) + 0.1, z], { rotation: [0, i * 37, 0] }), Body: {} };
  });
  const { app, run } = await yard(drums, { made, models: { drum: { file: 'drum' } }, field: fieldOf(height, 129) });
  run(3);
  const leanOf = (drum) => 2 * Math.asin(Math.hypot(Transform.rotation[drum * 4], Transform.rotation[drum * 4 + 2]));
  expect(app.query(Body).filter((drum) => leanOf(drum) > 0.2 || !Body.asleep[drum])).toEqual([]);
});
