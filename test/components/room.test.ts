import { addComponent, addEntity } from 'bitecs';
import { floats, Motes, objects, Transform } from 'highmeadow';
import { expect, test, vi } from 'vitest';
import { declared } from '../../components/define.ts';
import { MAX_ENTITIES, widthOf } from '../../components/room.ts';
import { testApp } from '../support/app.ts';

const megabytes = () =>
  [...declared.values()]
    .flatMap(Object.values)
    .reduce((sum, column) => sum + (column.byteLength ?? column.length * 4), 0) / 1e6;

// Room is never given back, so these go from the fewest entities to the most.
test('a small world takes little memory, however many entities have come and gone', async () => {
  const app = await testApp();
  for (let i = 0; i < 20_000; i++) app.despawn(app.spawn());
  expect(app.spawn()).toBeLessThan(4200);
  expect(megabytes()).toBeLessThan(30);
});

test('columns that a game holds or has made keep their values, and reach every entity', async () => {
  const app = await testApp();
  const [{ velocity }, { position }, own, names] = [Motes, Transform, floats(), objects()];
  const first = app.spawn(Motes);
  velocity[first * 3] = 7;
  // bitECS's own way, which the app hears nothing of.
  const last = Array.from({ length: 40_000 }, () => addEntity(app.world)).at(-1);
  addComponent(app.world, last, Motes);
  velocity[last * 3 + 2] = position[last * 3 + 2] = own[last] = names[last] = 5;
  expect([Motes.velocity[first * 3], Motes.count[last], widthOf(velocity), widthOf(position)]).toEqual([7, 16, 3, 3]);
  expect([Motes.velocity[last * 3 + 2], Transform.position[last * 3 + 2], own[last], names[last]]).toEqual([
    5, 5, 5, 5,
  ]);
});

test('all may go and as many come, with no number used twice', async () => {
  const app = await testApp();
  const spawnAll = () => Array.from({ length: 6000 }, () => app.spawn());
  const old = spawnAll();
  old.forEach(app.despawn);
  expect(new Set([...old, ...spawnAll()]).size).toBe(12_000);
});

test('a browser that cannot resize buffers has room for all from the start', async () => {
  const resize = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'resize');
  delete ArrayBuffer.prototype.resize;
  vi.resetModules();
  const room = await import('../../components/room.ts').finally(() =>
    Object.defineProperty(ArrayBuffer.prototype, 'resize', resize),
  );
  expect([room.growingColumn(Float32Array, 2).length, room.growingList().length]).toEqual([
    MAX_ENTITIES * 2,
    MAX_ENTITIES,
  ]);
});
