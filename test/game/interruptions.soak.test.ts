import { vec3 } from 'gl-matrix';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Animator, Gesture } from '../../components/animator.ts';
import { Body } from '../../components/body.ts';
import { NOBODY } from '../../components/fields.ts';
import { Prop } from '../../components/prop.ts';
import { placeWalker, Walker } from '../../components/walker.ts';
import { useCards } from '../../src/game/cards.ts';
import { useFavours } from '../../src/game/favours/favour.ts';
import { useGoals } from '../../src/game/goals.ts';
import { distanceTo } from '../../src/game/places.ts';
import { useFlight } from '../../src/game/player/gliding.ts';
import { useSaves } from '../../src/game/saves.ts';
import { isFree } from '../../src/game/story.ts';
import { putBack } from '../../src/game/things/thing.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { usePauseEntries } from '../../systems/menu/requests.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { loadPhysics, physics } from '../../systems/physics/index.ts';
import { positionOf } from '../support/app.ts';
import { carryOn, FINISHED, RELEASED } from './saved-games.ts';
import { valley } from './valley.ts';

beforeEach(() => void fakeStorage());
afterEach(() => vi.unstubAllGlobals());

async function play(save, at = '') {
  const bot = await carryOn(save, { at, keeps: () => true, early: [navigation, physics] });
  await loadPhysics(bot.app);
  await bot.app.assets.settled();
  bot.wait(1);
  const nearest = (model) =>
    bot.app
      .query(Prop)
      .filter((prop) => Prop.model[prop] === model)
      .sort((a, b) => distanceTo(a, bot.feet()) - distanceTo(b, bot.feet()))[0];
  return { ...bot, nearest };
}

function takeOff({ app, press, wait }) {
  press('jump');
  wait(0.25);
  press('jump');
  wait(2);
  expect(useFlight(app).isOn).toBe(true);
}

/** Where each starts, and how it gets the player into the middle of something. */
const MOMENTS = {
  gliding: ['updraught-2', takeOff],
  'in the river': [
    'river-head',
    ({ me, places, wait }) => {
      placeWalker(me, places.at('washing-2'), 0);
      wait(3);
      expect(Walker.swimming[me]).toBe(1);
    },
  ],
  'on the raft': [
    'river-head',
    ({ me, nearest, wait, press }) => {
      placeWalker(me, vec3.add([], positionOf(nearest('raft')), [0, 0.6, 0]), 0);
      wait(1);
      press('interact');
      expect(Gesture.clip[me]).toBe('paddle');
    },
  ],
  'in the cave': ['way-cliff-1', ({ walkTo, places }) => walkTo(places.at('cave-heart'))],
  'carrying the bowl': ['skittles', ({ use, nearest }) => use(positionOf(nearest('bowl')), 'Pick up the bowl')],
};

describe.each(Object.entries(MOMENTS))('%s', (_, [at, begin]) => {
  test('a reload puts the player on dry ground from which they can walk home, and “Stuck?” at the start', async () => {
    const first = await play({ ...FINISHED, hour: 10, items: ['glider'] }, at);
    begin(first);
    useSaves(first.app).save();
    const [saved, done] = [localStorage.getItem('game:progress-valley'), [...first.progress.done]];
    const { app, me } = first;
    usePauseEntries(app)
      .find(({ label }) => label.startsWith('Stuck'))
      .run();
    first.wait(1);
    expect(distanceTo(me, valley.start.position)).toBeLessThan(0.5);
    expect([isFree(app), Walker.gravity[me], Animator.clip[me] === 'glide', Gesture.clip[me]]).toEqual([
      true,
      1,
      false,
      undefined,
    ]);
    app.dispose();

    const second = await play(JSON.parse(saved).data);
    expect([Walker.grounded[second.me], Walker.wading[second.me]]).toEqual([1, 0]);
    expect(second.progress.done).toEqual(expect.arrayContaining(done));
    second.walkTo(second.places.at('square'));
  });
});

test('what is carried is let go by one who opens the glider', async () => {
  const bot = await play({ ...FINISHED, items: ['glider'] }, 'jetty');
  const apple = bot.nearest('apple');
  bot.use(positionOf(apple), 'Pick up the apple');
  placeWalker(bot.me, bot.places.at('updraught-4'), 0);
  putBack(apple, { position: vec3.add([], bot.feet(), [0, 1, 0.6]), yaw: 0 });
  bot.wait(0.5);
  expect(Body.carrier[apple]).toBe(bot.me);
  takeOff(bot);
  expect([Body.carrier[apple], Gesture.clip[bot.me]]).toEqual([NOBODY, undefined]);
});

test('a cheese that falls in the river is brought back to the road', async () => {
  const { places, nearest, wait } = await play(FINISHED, 'sheep-1');
  const cheese = nearest('cheese');
  putBack(cheese, { position: places.at('washing-5'), yaw: 0 });
  wait(3);
  expect(distanceTo(cheese, places.at('cheese'))).toBeLessThan(3);
});

test('a favour that is done before it is asked is thanked for and rewarded once, after the ending too', async () => {
  const { app, progress, talkTo } = await play({ ...FINISHED, hour: 13, done: ['cheese-1'] }, 'square');
  const { asker } = useFavours(app).find(({ script }) => script.id === 'cheese').script;
  expect(talkTo('Marta')).toContain(asker.thanks[0][1]);
  expect(talkTo('Marta')).not.toMatch(/cheese|dent/);
  expect(progress.items).toEqual(['sandwich']);
});

const LOST = { lake: 'lost', meadow: 'lost', mill: 'lost', cliff: 'lost', ruin: 'lost' };
const begun = { ...RELEASED, bells: LOST, millAwake: false };
const at = (x, z) => ({ position: [x, 20, z], yaw: 0 });

test.each([
  ['the start', { ...begun, met: [], learned: [], place: undefined }, 'Pip'],
  ['the shore', { ...begun, bells: { ...LOST, lake: 'heard' }, place: at(-80, 30) }, 'The lake'],
  ['the islet', { ...begun, bells: { ...LOST, lake: 'carried' }, place: at(-137, 36) }, 'The square'],
  [
    'the mill, awake',
    { ...begun, bells: { ...LOST, mill: 'heard' }, millAwake: true, place: at(-64, -155) },
    'The mill',
  ],
  [
    'the ruin, sung to',
    { ...begun, bells: { ...LOST, ruin: 'heard' }, tunePlayed: true, place: at(-58, 228) },
    'The ruin',
  ],
  ['the ledge', { ...begun, bells: { ...LOST, cliff: 'heard' }, place: at(226, 37) }, 'The cliff path'],
  ['where the cave’s mouth now is', { ...RELEASED, place: at(222, 14) }, 'The square'],
  ['where the falls now are', { ...RELEASED, place: at(221, -97) }, 'The square'],
  ['the middle of the ending', { ...FINISHED, endingSeen: false }, undefined],
  ['the dance', FINISHED, undefined],
])('a released save from %s carries on', async (_, save, tracked) => {
  const { app, me, progress, story, feet, until, wait, press } = await play(save);
  expect(progress).toMatchObject({ bells: save.bells, tunePlayed: save.tunePlayed, millAwake: save.millAwake });
  if (tracked) expect(useGoals(app).tracked.label).toBe(tracked);
  if (story.phase === 'ending') {
    until(() => useCards(app).current);
    press('menuAccept');
  } else if (save.place) expect(distanceTo(me, save.place.position)).toBeLessThan(6);
  wait(2);
  expect([isFree(app), Walker.grounded[me] | Walker.swimming[me], feet()[1] > 14]).toEqual([true, 1, true]);
});
