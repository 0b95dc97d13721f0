import { vec3 } from 'gl-matrix';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Animator } from '../../components/animator.ts';
import { Gaze } from '../../components/gaze.ts';
import { placeWalker, Walker } from '../../components/walker.ts';
import { groundNear } from '../../src/engine/spawning.ts';
import { spawnAnimal, useAnimals } from '../../src/game/animals/animal.ts';
import { KINDS } from '../../src/game/animals/kinds.ts';
import { suits } from '../../src/game/animals/moving.ts';
import { distanceTo } from '../../src/game/places.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { useSounds } from '../../systems/audio/sounds.ts';
import { positionOf } from '../support/app.ts';
import { carryOn, FINISHED } from './saved-games.ts';

beforeEach(() => void fakeStorage());
afterEach(() => vi.unstubAllGlobals());

/** Puts the player down so many metres from a herd's marker, on the village's side. */
async function near(marker, metres) {
  const bot = await carryOn(FINISHED);
  const home = bot.places.at(marker);
  placeWalker(bot.me, groundNear(bot.app, home, Math.atan2(-home[0], -home[2]), metres), 0);
  bot.wait(1.5);
  const herd = useAnimals(bot.app).all.filter((animal) => animal.home.position === home);
  const heard = [];
  useSounds(bot.app).played.listen(({ file }) => heard.push(file));
  const gapTo = ({ entity }) => distanceTo(bot.me, positionOf(entity));
  const toward = (animal, tilt) => () => bot.steer(positionOf(animal.entity), tilt);
  return { ...bot, herd, heard, gapTo, toward };
}

test('every herd is on ground or water that suits it, and exists only while the player is near', async () => {
  const { app, me, places, wait } = await carryOn(FINISHED);
  const { all } = useAnimals(app);
  for (const [stem, kind] of Object.entries({ sheep: KINDS.ewe, deer: KINDS.doe, ducks: KINDS.hen })) {
    expect(places.series(stem).length).toBeGreaterThan(2);
    for (const [x, , z] of places.series(stem)) expect(suits(app, kind, x, z), `${stem} at ${x}, ${z}`).toBe(true);
  }
  // Wren's lost lamb is in no herd, and stays.
  const herded = () => all.filter(({ isTame }) => !isTame);
  const entities = herded().map(({ entity }) => entity);
  expect(entities.length).toBeGreaterThan(0);
  placeWalker(me, groundNear(app, [400, 0, 400], 0, 0), 0);
  wait(2);
  expect(herded()).toEqual([]);
  expect(entities.filter((entity) => app.has(entity))).toEqual([]);
});

test('a sheep grazes, looks up, shies from a runner, and stays once it has been petted', async () => {
  const { app, input, herd, heard, gapTo, toward, notices, until, wait, press } = await near('sheep-1', 22);
  const [sheep] = herd.toSorted((a, b) => gapTo(a) - gapTo(b));
  until(() => Animator.clip[sheep.entity] === 'graze');
  until(() => Gaze.weight[sheep.entity] === 1, toward(sheep, 1));
  expect(Animator.clip[sheep.entity]).toBeUndefined();
  until(() => Walker.groundSpeed[sheep.entity] > 2, toward(sheep, 1), 3);
  wait(2.5);

  const petted = [];
  useAnimals(app).petted.listen((animal) => petted.push(animal));
  input.drive('pace', 1);
  until(() => notices.prompt.startsWith('Pet the'), toward(sheep, 1));
  input.drive('pace', 0);
  heard.length = 0;
  press('interact');
  expect(Animator.clip[petted[0].entity]).toBe('petted');
  expect(heard).toContain('sheep/bleat.ogg');
  wait(1);
  expect(gapTo(petted[0])).toBeLessThan(1.2);
  wait(2);
  until(
    () => gapTo(petted[0]) > 6,
    () => input.drive('back', 1),
  );
  input.drive('back', 0);
  until(() => gapTo(petted[0]) < 2, toward(petted[0], 1), 3);
  expect(petted[0].mood).toBe('watching');
});

test('deer freeze, let a walker come close, and all bound away from a runner', async () => {
  const { input, herd, heard, gapTo, toward, until, wait } = await near('deer-1', 40);
  const [deer] = herd.toSorted((a, b) => gapTo(a) - gapTo(b));
  input.drive('pace', 1);
  until(() => deer.mood === 'watching', toward(deer, 1));
  expect(gapTo(deer)).toBeGreaterThan(25);
  until(() => herd.some((each) => gapTo(each) < 4), toward(deer, 1));
  expect(heard).not.toContain('animals/snort.ogg');
  input.drive('pace', 0);
  wait(0.4, toward(deer, 1));
  expect(heard).toContain('animals/snort.ogg');
  wait(4);
  for (const each of herd) expect(gapTo(each)).toBeGreaterThan(15);
});

test('ducks come to a swimmer who keeps still, with their young in tow, and scatter from one who splashes', async () => {
  const { me, herd, gapTo, toward, until, wait } = await near('ducks-1', 11);
  const [, hen, ...young] = herd;
  expect(young).toHaveLength(4);
  until(() => gapTo(hen) < 3);
  wait(3);
  expect(Walker.wading[me]).toBeGreaterThan(0);
  for (const { entity } of herd) expect(Walker.swimming[entity]).toBe(1);
  for (const duckling of young) expect(gapTo(duckling)).toBeLessThan(6.5);
  wait(0.6, toward(hen, 1));
  expect(Animator.clip[hen.entity]).toBe('flap');
  until(() => gapTo(hen) > 4.5, undefined, 2.5);
});

test.each(['lamb', 'duckling'])(
  'a %s follows the player at a run, and catches up with one who has flown',
  async (kind) => {
    const { app, me, feet, places, goTo, wait } = await carryOn(FINISHED, { at: 'start' });
    const pet = spawnAnimal(app, kind, groundNear(app, feet(), 0, 2));
    pet.leader = me;
    goTo(groundNear(app, feet(), -2.6, 40));
    wait(4);
    expect(vec3.distance(feet(), positionOf(pet.entity))).toBeLessThan(2.5);
    placeWalker(me, places.at('ruin'), 0);
    wait(1);
    expect(vec3.distance(feet(), positionOf(pet.entity))).toBeLessThan(2.5);
  },
);
