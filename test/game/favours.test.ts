import { vec3 } from 'gl-matrix';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Prop } from '../../components/prop.ts';
import { placeWalker } from '../../components/walker.ts';
import { useAnimals } from '../../src/game/animals/animal.ts';
import { useCards } from '../../src/game/cards.ts';
import { useFavours } from '../../src/game/favours/favour.ts';
import { useGoals } from '../../src/game/goals.ts';
import { distanceTo } from '../../src/game/places.ts';
import { useFlight } from '../../src/game/player/gliding.ts';
import { useSaves } from '../../src/game/saves.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { usePauseEntries } from '../../systems/menu/requests.ts';
import { loadPhysics, physics } from '../../systems/physics/index.ts';
import { positionOf } from '../support/app.ts';
import { carryOn, FINISHED, RELEASED } from './saved-games.ts';

beforeEach(() => void fakeStorage());
afterEach(() => vi.unstubAllGlobals());

const propsOf = (app, model) => app.query(Prop).filter((prop) => Prop.model[prop] === model);

test('a favour that is stumbled on is marked, listed and saved, step by step', async () => {
  const first = await carryOn(RELEASED, { at: 'feather-2' });
  const count = first.places.series('feather').length;
  expect(first.notices.caption.text).toBe(`Barley’s weathercock: 1 of ${count}`);

  const { app, wait, places } = await carryOn(undefined);
  wait(0.3);
  expect(propsOf(app, 'feather')).toHaveLength(count - 1);
  expect(useFlight(app).weight).toBeLessThan(1);
  const [goal, ...others] = useGoals(app).all.filter(({ kind, open }) => kind === 'favour' && open);
  expect([goal.label, others]).toEqual(['Barley’s weathercock', []]);
  expect(vec3.distance(goal.position, places.at('feather-2'))).toBeGreaterThan(50);
  expect(useGoals(app).tracked.label).toBe('The square');
  usePauseEntries(app)
    .find(({ label }) => label === 'Favours')
    .run();
  expect(useCards(app).current.rows.map(({ title }) => title)).toEqual([`Barley’s weathercock, 1 of ${count}`]);
});

test('the ending tells of what was done', async () => {
  const { app, until } = await carryOn({ ...FINISHED, endingSeen: false, done: ['lamb-1', 'cheese-1', 'feathers-1'] });
  until(() => useCards(app).current, undefined, 20);
  expect(useCards(app).current.note).toContain('You also led Button home and rolled back the cheese. 7 favours');
  expect([propsOf(app, 'cheese').length, propsOf(app, 'prize-cheese').length]).toEqual([0, 1]);
});

test('a lamb that is left behind waits, and comes on when she is fetched', async () => {
  const { app, me, places, use, wait } = await carryOn(RELEASED, { at: 'lamb' });
  const button = useAnimals(app).all.find(({ entity }) => distanceTo(entity, places.at('lamb')) < 3);
  use(positionOf(button.entity), 'Pet the lamb');
  placeWalker(me, places.at('mill'), 0);
  wait(2);
  expect([button.leader, distanceTo(button.entity, places.at('lamb')) < 5]).toEqual([undefined, true]);
  placeWalker(me, positionOf(button.entity), 0);
  wait(0.5);
  expect(button.leader).toBe(me);
});

test('the lamb and the cheese are where they were left after a reload, and she still knows the player', async () => {
  const first = await carryOn(RELEASED, { at: 'lamb' });
  const lambOf = (app) => useAnimals(app).all.find(({ isTame }) => isTame);
  first.use(positionOf(lambOf(first.app).entity), 'Pet the lamb');
  first.wait(2.5);
  first.wait(4, () => first.steer(first.places.at('mill'), 0.8));
  first.wait(2);
  first.progress.moved.cheese = [-6, 0, 50];
  useSaves(first.app).save();

  const { app, me, places, wait } = await carryOn(undefined);
  wait(0.5);
  const { entity, leader } = lambOf(app);
  expect([leader, distanceTo(entity, places.at('lamb')) > 10]).toEqual([me, true]);
  expect(positionOf(propsOf(app, 'cheese')[0])).toEqual([-6, expect.closeTo(app.ground.heightAt(-6, 50)), 50]);
});

test('the list of favours stops the game while it is read', async () => {
  const { app, input } = await carryOn(RELEASED);
  const reading = usePauseEntries(app)
    .find(({ label }) => label === 'Favours')
    .run();
  expect(app.time.paused).toBe(true);
  input.tap('menuAccept');
  app.step(0.1);
  await reading;
  expect([app.time.paused, input.context]).toEqual([false, 'play']);
});

test('skittles that are walked over get up again, and do not count', async () => {
  const { app, me, places, wait, until, steer, notices } = await carryOn(RELEASED, {
    at: 'skittles',
    early: [physics],
  });
  await loadPhysics(app);
  await app.assets.settled();
  wait(0.5);
  const pins = propsOf(app, 'skittle');
  const stood = pins.map(positionOf);
  until(
    () => notices.caption.text.startsWith('Too near'),
    () => steer(stood[0]),
    8,
  );
  placeWalker(me, places.at('skittles'), 0);
  wait(4);
  expect(Math.max(...pins.map((pin, i) => vec3.distance(positionOf(pin), stood[i])))).toBeLessThan(0.05);
  expect(useFavours(app).some((favour) => favour.isDone())).toBe(false);
});
