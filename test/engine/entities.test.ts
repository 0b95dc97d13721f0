import { addComponent, addEntity, entityExists, removeComponent } from 'bitecs';
import {
  Appearance,
  addSteering,
  addWalker,
  fleeFrom,
  followCamera,
  NOBODY,
  placeWalker,
  player,
  Steering,
  setParent,
  setWish,
  spawnAt,
  steering,
  Transform,
  useCamera,
  usePlayer,
  Walker,
  walker,
} from 'highmeadow';
import { expect, test, vi } from 'vitest';
import { positionOf, testApp } from '../support/app.ts';

const play = (app, seconds) => Array.from({ length: seconds * 60 }, () => app.step(1 / 60));

function sheepAt(app, position) {
  const sheep = spawnAt(app, position);
  addSteering(app.world, sheep);
  return sheep;
}

test('sheep do not flee whoever comes after the wolf, even once its number is given out again', async () => {
  const app = await testApp({ plugins: [steering, walker] });
  const [sheep, wolf] = [sheepAt(app, [0, 0, 0]), spawnAt(app, [50, 0, 0])];
  fleeFrom(sheep, wolf, 10, 4);
  app.despawn(wolf);
  let [newcomer, spawned] = [app.spawn(), 1];
  for (; newcomer !== wolf; spawned++) {
    app.despawn(newcomer);
    newcomer = app.spawn();
  }
  expect(spawned).toBeGreaterThan(4096);
  Transform.position.set([1, 0, 0], newcomer * 3);
  play(app, 1);
  expect([Steering.threat[sheep], positionOf(sheep)]).toEqual([NOBODY, [0, 0, 0]]);
});

test('despawning twice deletes no stranger', async () => {
  const app = await testApp();
  const old = app.spawn();
  app.despawn(old);
  const stranger = app.spawn();
  app.despawn(old);
  expect([app.has(stranger), app.has(old), entityExists(app.world, old)]).toEqual([true, false, false]);
});

test('two apps keep their entities apart, and play alike', async () => {
  const apps = [await testApp({ plugins: [steering, walker] }), await testApp({ plugins: [steering, walker] })];
  const flocks = apps.map((app) => [0, 0.2, 0.4].map((x) => sheepAt(app, [x, 0, 0])));
  expect(new Set([...flocks.flat(), ...apps.map(({ world }) => addEntity(world))]).size).toBe(8);
  apps[0].despawn(flocks[1][0]);
  for (const app of apps) play(app, 1);
  expect(flocks[1].map(positionOf)).toEqual(flocks[0].map(positionOf));

  const before = flocks[1].map(positionOf);
  apps[0].dispose();
  const third = await testApp();
  for (let i = 0; i < 20; i++) spawnAt(third, [9, 9, 9]);
  expect(flocks[1].map(positionOf)).toEqual(before);
  expect(() => apps[0].spawn()).toThrow();
});

test.each([
  ['wish', (entity) => setWish(entity, NaN, 0), 'fixed'],
  ['velocity', (entity) => Walker.velocity.fill(Infinity, entity * 3, entity * 3 + 1), 'fixed'],
  ['position', (entity) => Transform.position.fill(NaN, entity * 3, entity * 3 + 1), 'fixed'],
  ['position', (entity) => Transform.position.fill(NaN, entity * 3, entity * 3 + 1), 'update'],
  ['rotation', (entity) => Transform.rotation.fill(NaN, entity * 4, entity * 4 + 4), 'input'],
])('a spoilt %s is named once, undone, and spreads to nobody (%#)', async (what, spoil, stage) => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  let times = 0;
  const spoiler = (app) =>
    app.addSystem(stage, 'spoiler', ({ tick }) => tick > 5 && times++ < 3 && spoil(usePlayer(app)));
  const app = await testApp({ plugins: [player, spoiler, steering, walker, followCamera] });
  const [hero, sheep, far] = [usePlayer(app), sheepAt(app, [1, 0, 0]), spawnAt(app, [40, 0, 0])];
  fleeFrom(sheep, hero, 3, 2);
  addWalker(app.world, far);
  setWish(far, 0, 2);
  play(app, 2);
  expect(error.mock.calls).toEqual([[expect.stringMatching(new RegExp(`"player".*${what}`))]]);
  expect([hero, sheep, useCamera(app)].flatMap(positionOf).every(Number.isFinite)).toBe(true);
  expect([positionOf(sheep)[0] > 2.5, positionOf(far)[2] > 3]).toEqual([true, true]);
  error.mockRestore();
});

test('calls that are given a NaN refuse it by name', async () => {
  const app = await testApp();
  expect(() => app.step(NaN)).toThrow('app.step: Expected a number of seconds, not NaN');
  expect(() => spawnAt(app, [0, NaN, 0])).toThrow('spawnAt: Expected a position of three numbers, not [0,NaN,0]');
  expect(() => placeWalker(usePlayer(app), [NaN, 0, 0], 0)).toThrow('placeWalker');
  app.step(0.05);
  expect(app.time.tick).toBe(3);
});

test('onEach hears of those that are there and those that come, once their fields are written', async () => {
  const app = await testApp({ level: { entities: [{ id: 'a', Steering: { speed: 2 } }] } });
  const speeds = [];
  app.onEach([Steering], (entity) => speeds.push(Steering.speed[entity]));
  app.entities.spawn({ Steering: { speed: 3 } });
  app.despawn(app.entities.spawn({ Steering: { speed: 4 } }));
  app.step(0);
  expect(speeds).toEqual([2, 3]);
});

test('onEach hears once of an entity, and not of one that has stopped matching', async () => {
  const [app, heard] = [await testApp(), []];
  app.onEach([Steering], (entity) => heard.push(entity));
  const [twice, undone] = [app.spawn(Steering), app.spawn(Steering)];
  for (const entity of [twice, undone]) removeComponent(app.world, entity, Steering);
  addComponent(app.world, twice, Steering);
  app.step(0);
  expect(heard).toEqual([twice]);
});

test('an entry may hold typed vectors, and takes no id that is in use', async () => {
  const app = await testApp({ level: { prefabs: { pair: [{ id: 'a' }, { id: 'b' }] } } });
  const { spawn, withId } = app.entities;
  expect(Steering.home[spawn({ Steering: { home: new Float32Array([3, 4]) } }) * 2]).toBe(3);
  spawn({ id: 'x', prefab: 'pair' });
  setParent(app.world, withId('x/b'), NOBODY);
  app.despawn(withId('x'));
  expect(() => spawn({ id: 'x', prefab: 'pair' })).toThrow('Another entity has the id "x/b"');
});

test('what was faded in one level does not fade whatever has its number in the next', async () => {
  const first = await testApp();
  const ghost = first.spawn(Appearance);
  first.dispose();
  expect([(await testApp()).spawn(), Appearance.isOn[ghost]]).toEqual([ghost, 0]);
});
