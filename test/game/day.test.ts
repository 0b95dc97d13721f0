import { vec3 } from 'gl-matrix';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Gesture } from '../../components/animator.ts';
import { Body } from '../../components/body.ts';
import { Light } from '../../components/light.ts';
import { Motes } from '../../components/motes.ts';
import { Prop } from '../../components/prop.ts';
import { yawOf } from '../../components/transform.ts';
import { placeWalker, Walker } from '../../components/walker.ts';
import { useConversation } from '../../src/game/conversation.ts';
import { Door } from '../../src/game/doors.ts';
import { Dancer } from '../../src/game/festival.ts';
import { useGoals } from '../../src/game/goals.ts';
import { bearingTo, distanceTo } from '../../src/game/places.ts';
import { useFlight } from '../../src/game/player/gliding.ts';
import { Villager } from '../../src/game/villagers/villager.ts';
import { wrapAngle } from '../../src/math/scalar.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { loadPhysics, physics } from '../../systems/physics/index.ts';
import { positionOf } from '../support/app.ts';
import { carryOn, FINISHED, RELEASED } from './saved-games.ts';
import { valley } from './valley.ts';

beforeEach(() => void fakeStorage());
afterEach(() => vi.unstubAllGlobals());

test('a released save carries on whole, at the hour that its bells give, with the glider still to fetch', async () => {
  const { app, progress, lighting } = await carryOn(RELEASED);
  expect(progress).toMatchObject({ ...RELEASED, secondsPlayed: expect.closeTo(313, 0), place: {}, items: [] });
  expect(lighting.time).toBeCloseTo(15, 1);
  expect(useGoals(app).all.find(({ kind }) => kind === 'find').open).toBe(true);
});

test('the day glides on with a bell, waits for the next, and is saved', async () => {
  const { progress, story, lighting, until, wait } = await carryOn({ ...RELEASED, hour: 16.2 }, { at: 'highMeadow' });
  wait(15);
  expect(lighting.time).toBeCloseTo(16.25, 2);
  progress.bells.ruin = 'carried';
  until(() => lighting.time > 17, undefined, 30);
  story.changed.emit();
  expect((await carryOn(undefined)).lighting.time).toBeCloseTo(17, 1);
});

test('?lighting=dusk holds in play', async () => {
  const { lighting } = await carryOn(RELEASED, { query: 'lighting=dusk' });
  expect([lighting.clockShare, lighting.weights[1]]).toEqual([0, 1]);
});

test('the inn’s doors open for the player, and no fireflies follow them in', async () => {
  const keeps = ({ Prop }) => Prop.model === 'inn';
  const { app, goTo, wait, places } = await carryOn({ ...FINISHED, hour: 2 }, { at: 'inn-door', keeps });
  const fireflies = app.query(Motes).find((entity) => Motes.everywhere[entity] && Motes.glow[entity] === 1);
  placeWalker(app.entities.withId('player'), places.at('square'), 0);
  wait(2);
  expect(Motes.amount[fireflies]).toBeGreaterThan(0.9);
  goTo(places.at('inn-door'));
  goTo(places.at('inn-inside'));
  const pair = app.query(Door).filter((door) => Prop.model[door] === 'half-door');
  expect(pair.map((door) => Door.open[door])).toEqual([1, 1]);
  wait(2);
  expect(Motes.amount[fireflies]).toBeLessThan(0.01);
});

test('the lantern is lit out in the dark, and put away by day', async () => {
  const { app, me, lighting, wait } = await carryOn({ ...FINISHED, hour: 2 }, { at: 'highMeadow' });
  const nearby = () =>
    app.query(Light).filter((light) => Light.enabled[light] && distanceTo(me, positionOf(light)) < 1);
  expect(nearby()).toHaveLength(1);
  lighting.time = 10;
  wait(1);
  expect([nearby(), app.query(Prop).some((prop) => Prop.model[prop] === 'hand-lantern')]).toEqual([[], false]);
});

test('a second jump opens the glider only for its owner, and an updraught lifts it, but not without end', async () => {
  const { app, me, progress, press, wait, until, feet, steer, places } = await carryOn(RELEASED, { at: 'updraught-2' });
  const ground = feet()[1];
  function leap() {
    press('jump');
    wait(0.25);
    press('jump');
  }
  leap();
  expect(useFlight(app).isOn).toBe(false);
  wait(1);
  progress.items.push('glider');
  leap();
  wait(8);
  expect(feet()[1] - ground).toBeGreaterThan(35);
  expect(feet()[1] - ground).toBeLessThan(55);
  until(
    () => Walker.grounded[me],
    () => steer(places.at('start')),
  );
  wait(0.1);
  expect([useFlight(app).isOn, Walker.gravity[me]]).toEqual([false, 1]);
});

test('a swimmer makes ripples, and cannot reach the lake’s bell from behind', async () => {
  const { app, me, places, story, wait, steer } = await carryOn({
    ...RELEASED,
    bells: { ...RELEASED.bells, lake: 'heard' },
  });
  const islet = places.at('bell-lake');
  placeWalker(me, vec3.add([], islet, [-48, 0, 0]), 0);
  wait(8, () => steer(islet));
  expect([Walker.swimming[me], story.airborne]).toEqual([1, false]);
  expect(distanceTo(me, islet)).toBeCloseTo(vec3.distance(islet, places.at('jetty-end')), 0);
  expect(app.query(Motes).filter((entity) => Motes.shape[entity] === 'ripple').length).toBeGreaterThan(1);
});

test('an apple can be picked up and thrown, and the raft paddled', async () => {
  const { app, me, places, use, press, wait, steer, feet } = await carryOn(RELEASED, { at: 'jetty', early: [physics] });
  await loadPhysics(app);
  wait(2);
  const near = (model) =>
    app.query(Body).find((body) => Prop.model[body] === model && distanceTo(me, positionOf(body)) < 30);
  const [apple, raft] = [near('apple'), near('raft')];
  use(positionOf(apple), 'Pick up the apple');
  expect(Gesture.clip[me]).toBe('carry');
  // Standing still, it is aimed by the camera.
  wait(0.5, () => steer(places.at('square'), 0));
  expect(wrapAngle(yawOf(me) - bearingTo(me, places.at('square')))).toBeCloseTo(0, 1);
  press('interact');
  expect(Gesture.clip[me]).toBe('throw');
  wait(1.5);
  expect(distanceTo(me, positionOf(apple))).toBeGreaterThan(6);

  placeWalker(me, vec3.add([], positionOf(raft), [0, 0.6, 0]), 0);
  wait(1);
  const moored = feet();
  steer(vec3.add([], moored, [-5, 0, 20]), 0);
  for (let stroke = 0; stroke < 3; stroke++) {
    press('interact');
    wait(1.2);
  }
  expect([Walker.support[me], Walker.wading[me], Gesture.clip[me]]).toEqual([raft, 0, 'paddle']);
  expect(distanceTo(me, moored)).toBeGreaterThan(5);
});

test('in a released valley, which has none of the later markers and models, the quest is still played', async () => {
  const later =
    /^(door|glider|spot-play|skittles|cheese|lamb|hoard|fairy-ring|cave-heart|(feather|garland|washing|home|inn-guest|updraught|apple|ball|crate|barrel|raft)-\d+)$/;
  const { 'hand-lantern': _, ...models } = valley.models;
  const from = { ...valley, models, entities: valley.entities.filter(({ name }) => !later.test(name)) };
  const { app, wait, story } = await carryOn({ ...FINISHED, hour: 23.4 }, { from });
  const everyone = app.query(Villager).length;
  wait(30);
  expect([story.phase, app.query(Dancer).length, app.query(Villager).length]).toEqual(['play', 0, everyone]);
});

test.each(['spot-innkeeper', 'spot-hearth'])('the villager at %s has something to say', async (at) => {
  const { app, press, until, notices } = await carryOn(RELEASED, { at });
  until(() => notices.prompt === 'Chat', undefined, 2);
  press('interact');
  expect(useConversation(app).text).not.toBe('');
});
