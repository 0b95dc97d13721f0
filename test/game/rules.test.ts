import { hasComponent, Not } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { PATHS } from '../../assets/generators/terrain/paths.ts';
import { Agent } from '../../components/agent.ts';
import { Animator } from '../../components/animator.ts';
import { Character } from '../../components/character.ts';
import { Face } from '../../components/face.ts';
import { Follow } from '../../components/follow.ts';
import { Gaze } from '../../components/gaze.ts';
import { Identity } from '../../components/identity.ts';
import { Motes } from '../../components/motes.ts';
import { Steering } from '../../components/steering.ts';
import { readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { placeWalker, Walker } from '../../components/walker.ts';
import { take, useBells } from '../../src/game/bells.ts';
import { useCards } from '../../src/game/cards.ts';
import { BELL_NAMES } from '../../src/game/cast.ts';
import { useConversation } from '../../src/game/conversation.ts';
import { Dancer } from '../../src/game/festival.ts';
import { useGoals } from '../../src/game/goals.ts';
import { game } from '../../src/game/index.ts';
import { bearingTo, distanceTo } from '../../src/game/places.ts';
import { isFree } from '../../src/game/story.ts';
import { Villager } from '../../src/game/villagers/villager.ts';
import { findTurning } from '../../src/game/wind/way.ts';
import { useLighting } from '../../src/render/lighting.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { usePauseEntries } from '../../systems/menu/requests.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { positionOf, testApp } from '../support/app.ts';
import { openValley, underSails, valley } from './valley.ts';

const KEY = 'game:progress-valley';
let storage = new Map();
beforeEach(() => {
  storage = fakeStorage();
});
afterEach(() => vi.unstubAllGlobals());

const bare = { keeps: (_prop) => false };
const placeOf = (marker) => valley.entities.find(({ name, Marker }) => Marker && name === marker).position;
const within = (metres, marker) => (prop) => vec3.distance(prop.position, placeOf(marker)) < metres;

/** A new game, with the player put down at a marker. */
async function startAt(marker, keeps = bare.keeps, early = []) {
  const bot = await openValley({ keeps, early });
  bot.press('menuAccept');
  placeWalker(bot.me, bot.places.at(marker), 0);
  bot.wait(0.3);
  return bot;
}

function choose(app, ...labels) {
  for (const label of labels)
    useCards(app)
      .current.choices.find((choice) => choice.label === label)
      .run();
}

test('in a level that lacks its markers, the game adds nothing', async () => {
  const app = await testApp({
    level: { version: 2, entities: valley.entities.filter(({ Marker }) => Marker).slice(0, 30) },
    plugins: [game],
  });
  app.step(0.1);
  expect(app.query(Transform)).toHaveLength(30);
  expect(storage.size).toBe(0);
});

describe('a staged page', () => {
  test('at the festival has the bells hung and 300 varied dancers who keep apart, and no title or save', async () => {
    const { app, wait, input } = await openValley({ query: 'view=festival', ...bare });
    app.step(0);
    for (const { entity, hook } of Object.values(useBells(app)))
      expect(vec3.distance(positionOf(entity), hook)).toBeLessThan(0.01);
    const dancers = app.query(Dancer);
    expect(dancers).toHaveLength(300);
    const looks = dancers.map((e) => `${Character.model[e]} ${readVector([0, 0, 0], Character.tint, e)}`);
    expect(new Set(looks).size).toBeGreaterThan(35);
    const inRing = (ring) =>
      dancers.filter((e) => Dancer.ring[e] === ring).toSorted((a, b) => Dancer.angle[a] - Dancer.angle[b]);
    for (const ring of [0, 1, 2, 3, 4, 5].map(inRing))
      expect(ring.filter((e, i) => Character.model[e] === Character.model[ring.at(i - 1)])).toEqual([]);
    wait(11);
    expect(dancers.filter((e) => Animator.clip[e] === 'dance').length).toBeGreaterThan(100);
    const gaps = dancers.flatMap((a, i) => dancers.slice(0, i).map((b) => distanceTo(a, positionOf(b))));
    expect(Math.min(...gaps)).toBeGreaterThan(0.7);
    expect([input.context, storage.size]).toEqual(['play', 0]);

    useLighting(app).fadeTo('afternoon');
    wait(0.1);
    expect(dancers).toHaveLength(0);
  });

  test('on the face has the baker talking to the camera', async () => {
    const { app, wait } = await openValley({ query: 'view=face', ...bare });
    wait(0.3);
    const [speaker, ...others] = app.query(Face).filter((entity) => Face.line[entity]);
    expect([Identity.name[speaker], others]).toEqual(['Marta', []]);
    expect(vec3.distance(readVector([0, 0, 0], Gaze.target, speaker), valley.views.face.eye)).toBeLessThan(0.01);
  });

  test('in the village has people who get about without sticking or walking through each other', async () => {
    const { app, wait } = await openValley({ query: 'view=village', keeps: within(30, 'square'), early: [navigation] });
    const strollers = [...app.query(Villager, Walker)];
    let [walked, failed, crowded] = [0, 0, 0];
    wait(40, () => {
      for (const entity of strollers) {
        walked += Walker.groundSpeed[entity] / 30;
        failed += Number(hasComponent(app.world, entity, Agent) && Agent.state[entity] === 'unreachable');
        crowded += Number(strollers.some((other) => other < entity && distanceTo(entity, positionOf(other)) < 0.4));
      }
    });
    expect(walked / strollers.length).toBeGreaterThan(12);
    expect(failed).toBe(0);
    expect(crowded / (40 * 30 * strollers.length)).toBeLessThan(0.02);
  });
});

describe('a save', () => {
  test('brings back the bells, the mill and the place', async () => {
    const first = await startAt('updraught-3');
    Object.assign(first.progress, {
      millAwake: true,
      bells: { ...first.progress.bells, mill: 'carried', lake: 'hung' },
    });
    first.wait(10.1);
    const place = first.feet();

    const { app, press, wait, feet, progress } = await openValley(bare);
    expect(useCards(app).current.choices[0].label).toBe('Continue');
    press('menuAccept');
    wait(0.5);
    expect(progress).toMatchObject({ millAwake: true, bells: { mill: 'carried', lake: 'hung', ruin: 'lost' } });
    expect(vec3.distance(feet(), place)).toBeLessThan(0.1);
    expect(vec3.distance(positionOf(useBells(app).mill.entity), place)).toBeLessThan(2);
    expect(useGoals(app).tracked.label).toBe('The square');
  });

  test('taken in mid-air puts the player back where they jumped', async () => {
    const { story, wait, steer, press, feet } = await startAt('updraught-3');
    wait(3, () => steer([0, 0, 0]));
    const takeOff = feet();
    press('jump');
    wait(0.2);
    story.changed.emit();
    expect(vec3.distance(JSON.parse(storage.get(KEY)).data.place.position, takeOff)).toBeLessThan(1);
  });

  test('that is further on is not overwritten by an older tab', async () => {
    const [older, newer] = [await startAt('square'), await startAt('square')];
    newer.progress.bells.lake = 'carried';
    newer.story.changed.emit();
    older.story.changed.emit();
    expect(JSON.parse(storage.get(KEY)).data.bells.lake).toBe('carried');
    expect(older.notices.caption.text).toContain('Another tab');

    choose((await openValley(bare)).app, 'New game', 'Start again');
    expect(JSON.parse(storage.get(KEY)).data.bells.lake).toBe('lost');
  });

  test('is not set back by a tab with as many bells, nor a new game by the tab of an old one', async () => {
    const stored = () => JSON.parse(storage.get(KEY)).data;
    const [idle, playing] = [await startAt('square'), await startAt('square')];
    playing.progress.tunePlayed = true;
    playing.story.changed.emit();
    idle.story.changed.emit();
    expect(stored().tunePlayed).toBe(true);

    choose((await openValley(bare)).app, 'New game', 'Start again');
    playing.story.changed.emit();
    expect(stored().tunePlayed).toBe(false);
  });

  test('that new games have replaced can be brought back, and nothing is lost by that either', async () => {
    const first = await startAt('square');
    Object.assign(first.progress, { secondsPlayed: 290, bells: { ...first.progress.bells, lake: 'hung' } });
    first.story.changed.emit();
    for (let game = 0; game < 6; game++) choose((await openValley(bare)).app, 'New game', 'Start again');

    const { app, progress } = await openValley(bare);
    choose(app, 'Earlier games', '1 of 5 bells, 5 min');
    expect([progress.bells.lake, JSON.parse(storage.get(KEY)).data.bells.lake]).toEqual(['hung', 'hung']);
    expect(JSON.parse(storage.get(`${KEY}-earlier`)).data.map(({ restarts }) => restarts)).toEqual([6, 5, 4, 3]);
  });

  test('is read when the title is left, not when it was opened', async () => {
    const waiting = await openValley(bare);
    const other = await startAt('square');
    other.progress.bells.lake = 'hung';
    other.story.changed.emit();
    choose(waiting.app, 'Begin');
    expect(waiting.progress.bells.lake).toBe('hung');
  });

  test('from the middle of the ending shows it again, and from after it opens on the dance', async () => {
    const first = await startAt('square');
    for (const name of BELL_NAMES) first.progress.bells[name] = 'hung';
    first.story.changed.emit();
    first.wait(1);
    const second = await openValley(bare);
    second.press('menuAccept');
    second.until(() => useCards(second.app).current?.look === 'ending', undefined, 20);

    const { app, press, wait, story } = await openValley(bare);
    press('menuAccept');
    expect(app.query(Dancer).length).toBeLessThan(50);
    wait(6);
    expect([story.phase, app.query(Dancer).length]).toEqual(['play', 300]);
  });

  test.each(['{"version":1,"da', '{"version":1,"data":{"bells":7}}'])('that reads %s is kept aside', async (text) => {
    storage.set(KEY, text);
    const { app, press } = await openValley(bare);
    expect(useCards(app).current.note).toContain('kept aside');
    press('menuAccept');
    expect(storage.get(`${KEY}.damaged.1`)).toBe(text);
    expect(JSON.parse(storage.get(KEY)).data.bells.lake).toBe('lost');
  });
});

test.each(['interact', 'jump'])(
  'hurrying through a talk with %s at 240 Hz ends it, and does no more',
  async (action) => {
    const { app, me, input, use, places } = await startAt('start');
    const talk = useConversation(app);
    use(places.at('spot-child'), 'Talk to Pip');
    const press = () => {
      input.tap(action);
      for (let frame = 0; frame < 25; frame++) app.step(1 / 240);
    };
    while (talk.text) press();
    if (action === 'interact') press();
    expect([talk.text, Walker.jumps[me]]).toEqual(['', 0]);
  },
);

test('the camera looks past the player’s shoulder, and down on the stepping stones only while they are crossed', async () => {
  const { me, camera, places, wait, feet } = await startAt('square');
  const offset = () => vec3.subtract([], positionOf(camera), feet());
  Follow.yaw[camera] = 0;
  wait(3);
  const [x, height] = offset();
  expect(x).toBeLessThan(-0.4);
  placeWalker(me, places.at('stone-11').with(0, -132), 0);
  wait(3);
  expect(offset()[1]).toBeGreaterThan(height + 0.8);
  placeWalker(me, places.at('square'), 0);
  wait(3);
  expect(offset()[1]).toBeCloseTo(height, 1);
});

test('the meadow’s bell leaves nothing running through the grass once it is caught', async () => {
  const { app, progress, wait } = await startAt('highMeadow');
  const [legs] = app.query(Steering, Not(Villager));
  wait(2);
  expect(distanceTo(legs, placeOf('bell-meadow'))).toBeGreaterThan(0.5);
  progress.bells.meadow = 'carried';
  wait(1);
  const rested = positionOf(legs);
  wait(10);
  expect(positionOf(legs)).toEqual(rested);
});

test('winning a bell puts the compass on the square, though a villager with news is nearer', async () => {
  const { app, story, progress } = await startAt('jetty-end');
  progress.bells.lake = 'heard';
  story.changed.emit();
  take(app, useBells(app).lake);
  expect(useGoals(app).tracked.label).toBe('The square');
  progress.bells.mill = 'heard';
  story.changed.emit();
  expect(useGoals(app).tracked.kind).toBe('bell');
  take(app, useBells(app).meadow);
  expect(useGoals(app).tracked.label).toBe('The square');
});

test('a whistle is answered by a gust, though the way is never found', async () => {
  const { app, story, progress, press, wait } = await startAt('square');
  progress.bells.ruin = 'heard';
  story.changed.emit();
  const gusts = () => app.query(Motes).filter((motes) => Motes.once[motes] && Motes.shape[motes] === 'trail');
  wait(1);
  expect(gusts()).toEqual([]);
  press('whistle');
  wait(0.6);
  expect(gusts().length).toBeGreaterThan(0);
});

test('a hint that is ignored comes back, and is learned only by doing it', async () => {
  const { notices, progress, wait, until, press } = await startAt('start');
  progress.learned.push('move', 'look', 'whistle');
  progress.met.push('Pip');
  wait(1);
  expect(notices.hint).toBe('{jump} to jump');
  wait(10);
  expect([notices.hint, progress.learned.includes('jump')]).toEqual(['', false]);
  until(() => notices.hint === '{jump} to jump');
  press('jump');
  expect(progress.learned).toContain('jump');
});

describe('nobody gets stuck', () => {
  test('who asks for the way out in the middle of a talk', async () => {
    const { app, me, wait, use, places } = await startAt('start');
    use(places.at('spot-child'), 'Talk to Pip');
    usePauseEntries(app)
      .find(({ label }) => label.startsWith('Stuck'))
      .run();
    wait(0.1);
    expect([useConversation(app).text, isFree(app)]).toEqual(['', true]);
    expect(distanceTo(me, valley.start.position)).toBeLessThan(0.1);
  });

  test('whom a wall has shut in, for the pause menu has a way out', async () => {
    const { app, me, wait } = await startAt('inn-inside');
    usePauseEntries(app)
      .find(({ label }) => label.startsWith('Stuck'))
      .run();
    wait(0.1);
    expect(distanceTo(me, valley.start.position)).toBeLessThan(0.1);
  });

  test('who only follows the wind, from the top of the valley to the ruin', async () => {
    const { app, me, until, wait, feet, steer } = await startAt('highMeadow', ({ Prop }) => Prop.model === 'bridge', [
      navigation,
    ]);
    const goal = useGoals(app).all.find(({ label }) => label === 'The ruin');
    while (distanceTo(me, goal.position) > 30 && app.time.elapsed < 200) {
      const found = [];
      findTurning(app, goal, (point) => found.push(point));
      until(() => found.length > 0);
      const [yaw, from] = [bearingTo(me, found[0]), feet()];
      wait(1, () => steer(vec3.add([], from, [Math.sin(yaw) * 99, 0, Math.cos(yaw) * 99])));
    }
    expect(distanceTo(me, goal.position)).toBeLessThan(30);
  });

  test('who keeps falling in the lake', async () => {
    const { progress, story, until, steer, places, input } = await startAt('jetty-end', within(50, 'jetty-end'));
    const [x, , z] = places.at('stone-4');
    let [rescues, airborne] = [0, false];
    const blunder = () => {
      rescues += Number(story.airborne && !airborne);
      airborne = story.airborne;
      input.tap('jump');
      steer(rescues < 6 ? [x, 0, z + 9] : places.at('bell-lake'));
    };
    until(() => progress.bells.lake === 'carried', blunder, 90);
    expect(rescues).toBe(6);
  });

  test('who never shelters on the ledge, though it throws them back; or who falls off it', async () => {
    const { app, me, story, places, feet, until, wait, steer } = await startAt('shelter-3', within(90, 'shelter-3'));
    const shelter = places.at('shelter-3');
    until(
      () => story.airborne,
      () => steer([0, 0, shelter[2]]),
      8,
    );
    until(() => !story.airborne, undefined, 4);
    expect(distanceTo(me, shelter)).toBeLessThan(1);

    let setback = 0;
    app.addSystem('fixed', 'watch', ({ delta }) => {
      setback += Math.max(0, Walker.velocity[me * 3 + 2]) * delta;
    });
    wait(0.2);
    const ledge = PATHS.ledge.line.slice(68, -4).map(([x, z]) => [x, 0, z]);
    until(
      () => feet()[2] < -42,
      () => steer(ledge.find((point) => point[2] < feet()[2] - 3) ?? places.at('bell-cliff')),
      90,
    );
    expect(setback).toBeGreaterThan(10);
  });

  test.each([
    ['too deep to jump from', [255.2, 62.5, 29.3]],
    ['with a floor', [224.4, 49.2, -14.7]],
  ])('who falls into a cleft %s, but only once they have tried every side', async (_, cleft) => {
    const { app, me, story, feet, until, wait, steer, places } = await startAt('shelter-1', within(120, 'shelter-3'));
    // While that bell is missing, the ledge has a rescue of its own.
    story.progress.bells.cliff = 'hung';
    placeWalker(me, cleft, 0);
    wait(6, () => expect(story.airborne).toBe(false));
    const side = () => (Math.floor(app.time.elapsed / 2.5) * Math.PI) / 2;
    const struggle = () => steer(vec3.add([], feet(), [Math.sin(side()), 0, Math.cos(side())]));
    until(() => story.airborne, struggle, 30);
    until(() => !story.airborne, undefined, 10);
    expect(Math.min(...[...places.all.values()].map(({ position }) => distanceTo(me, position)))).toBeLessThan(1);
    expect(feet()[1]).toBeLessThan(cleft[1] + 1);
  });

  test('who plays a wrong note, for the stones sing again', async () => {
    const { notices, until, use, places, progress } = await startAt('chime-2');
    until(() => notices.advice.text.startsWith('Your turn'));
    const tune = notices.caption.text;
    use(places.at('chime-2'), 'Strike stone two');
    expect(notices.caption.text).toContain('Not quite');
    until(() => notices.caption.text === tune, undefined, 5);
    expect(progress.tunePlayed).toBe(false);
  });

  test('who cannot time the jump at the mill, though standing still fails at first', async () => {
    const { app, use, goTo, until, places, progress } = await startAt('mill-lever', within(9, 'mill-lever'));
    use(places.at('mill-lever'), 'Pull the lever');
    for (const step of [...places.series('mill-step').slice(13), underSails(app)]) goTo(step, 0.25);
    until(() => progress.bells.mill === 'carried');
    expect(app.time.elapsed).toBeGreaterThan(15);
  });
});
