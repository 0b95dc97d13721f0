import { vec3 } from 'gl-matrix';
import { afterEach, expect, test, vi } from 'vitest';
import { Animator } from '../../components/animator.ts';
import { Prop } from '../../components/prop.ts';
import { readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import { useBells } from '../../src/game/bells.ts';
import { useCards } from '../../src/game/cards.ts';
import { Dancer } from '../../src/game/festival.ts';
import { useGoals } from '../../src/game/goals.ts';
import { distanceTo } from '../../src/game/places.ts';
import { useFlight } from '../../src/game/player/gliding.ts';
import { PEOPLE } from '../../src/game/script.ts';
import { useLighting } from '../../src/render/lighting.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { openValley, underSails } from './valley.ts';

afterEach(() => vi.unstubAllGlobals());

test('the game can be played from the title to the ending with the controls alone', async () => {
  fakeStorage();
  const bot = await openValley({ early: [navigation], hasSplines: true });
  const { app, me, input, story, progress, notices, places, feet } = bot;
  const { until, wait, press, steer, approach, goTo, walkTo, hop, use, talkTo } = bot;
  const { at, series } = places;
  const [cards, bells, goals] = [useCards(app), useBells(app), useGoals(app)];
  const has = (name) => () => progress.bells[name] === 'carried';
  const [lighting, flight, hours] = [useLighting(app), useFlight(app), []];
  function hang(title) {
    walkTo(at('square'));
    use(at('square'), `Hang ${title}`);
    hours.push(lighting.time);
  }

  let [last, longestStep] = [feet(), 0];
  app.addSystem('fixed', 'watch', () => {
    if (story.phase === 'play') longestStep = Math.max(longestStep, vec3.distance(last, feet()));
    last = feet();
  });

  expect(cards.current.heading).toBe('Highmeadow');
  press('menuAccept');
  expect(goals.tracked.label).toBe('Pip');
  expect(lighting.mist).toBeGreaterThan(0.2);
  expect(talkTo('Pip')).toContain('Grandpa Alder');
  expect(talkTo('Grandpa Alder')).toContain('lake');
  expect(goals.tracked.label).toBe('The lake');
  for (const { name, bell } of PEOPLE.slice(2).filter(({ onlyTips }) => !onlyTips)) {
    expect(progress.bells[bell]).toBe('lost');
    talkTo(name);
    expect(progress.bells[bell]).toBe('heard');
  }

  // The lake: from each firm stone, wait for the next to come up, and go.
  walkTo(at('jetty-end'));
  goTo(at('jetty-end'));
  for (const [i, stone] of series('stone').entries()) {
    if (i > 4 && i % 4 === 1) {
      const entity = app.query(Prop).find((other) => distanceTo(other, stone) < 0.01);
      until(() => Transform.position[entity * 3 + 1] < stone[1] - 0.7);
      until(() => Transform.position[entity * 3 + 1] > stone[1] - 0.4);
    }
    hop(stone);
    expect(story.airborne, `stone ${i + 1}`).toBe(false);
  }
  until(has('lake'), () => approach(at('bell-lake')));
  hang('Old Drowsy');

  // The ruin: read the tune from the captions, answer it, and climb.
  const chimes = series('chime');
  const middle = chimes.reduce((sum, chime) => vec3.scaleAndAdd([], sum, chime, 1 / chimes.length), [0, 0, 0]);
  while (!progress.tunePlayed) {
    walkTo(middle);
    until(() => notices.advice.text.startsWith('Your turn'));
    for (const name of notices.caption.text.match(/one|two|three/g).slice(1))
      use(chimes[['one', 'two', 'three'].indexOf(name)], `Strike stone ${name}`);
  }
  const [foot, ...climb] = series('ruin-step');
  walkTo(foot);
  goTo(foot);
  climb.forEach(hop);
  until(has('ruin'), () => approach(at('bell-ruin')));
  goTo(middle, 4);
  hang('Little Echo');

  // The cliff: rock to rock, leaving each as a gust ends. Then fly home.
  for (const shelter of series('shelter')) {
    walkTo(shelter, () => distanceTo(me, shelter) < 1.5);
    until(() => notices.caption.text.includes('your rock'));
    until(() => !notices.caption.text.includes('your rock'));
  }
  walkTo(at('bell-cliff'), () => distanceTo(me, at('bell-cliff')) < 3);
  until(has('cliff'), () => approach(at('bell-cliff')));
  use(at('glider'), 'Take the glider');
  const isFalling = () => Walker.velocity[me * 3 + 1] < -2 && Walker.airTime[me] > 0.2;
  until(
    () => distanceTo(me, at('square')) < 45,
    () => {
      steer(at('square'));
      if (!flight.isOn && (isFalling() || Walker.steep[me])) input.tap('jump');
    },
  );
  expect(flight.isOn).toBe(true);
  press('jump');
  until(() => Walker.grounded[me]);
  hang('Holler');
  expect(talkTo('Tansy')).toContain('awning');

  // The mill and the meadow, in one outing.
  const stairs = series('mill-step');
  const landing = stairs.indexOf(
    stairs.toSorted((a, b) => vec3.dist(a, at('mill-lever')) - vec3.dist(b, at('mill-lever')))[0],
  );
  walkTo(stairs[0]);
  for (const step of stairs.slice(0, landing + 1)) goTo(step);
  use(at('mill-lever'), 'Pull the lever');
  for (const step of stairs.slice(landing + 1)) goTo(step);
  goTo(underSails(app), 0.25);
  until(has('mill'), () => bells.mill.perch[1] < feet()[1] + 2.75 && Walker.grounded[me] && input.tap('jump'));
  until(() => Walker.grounded[me]);
  walkTo(at('bell-meadow'), () => distanceTo(me, bells.meadow.perch) < 12 || distanceTo(me, at('bell-meadow')) < 2);
  until(has('meadow'), () => steer(bells.meadow.perch), 90);
  hang('Skip');
  expect(story.phase).toBe('play');
  expect(hours).toEqual(hours.toSorted((a, b) => a - b));
  expect([hours[0] < 11, hours.at(-1) > 18, lighting.night]).toEqual([true, true, 0]);
  hang('Dusty');

  until(() => cards.current, undefined, 20);
  expect(cards.current.heading).toBe('The bells are home');
  expect([lighting.clockShare, lighting.night]).toEqual([1, 1]);
  expect(app.query(Dancer)).toHaveLength(300);
  for (const { entity, hook } of Object.values(bells))
    expect(vec3.distance(readVector([0, 0, 0], Transform.position, entity), hook)).toBeLessThan(0.01);
  expect(longestStep).toBeLessThan(0.65);
  expect(progress.secondsPlayed / 60).toBeGreaterThan(6);
  expect(progress.secondsPlayed / 60).toBeLessThan(12);

  expect(Animator.clip[me]).toBe('dance');

  press('menuAccept');
  wait(2, () => steer(at('start')));
  expect(Animator.clip[me]).toBeUndefined();
  expect(distanceTo(me, at('square'))).toBeGreaterThan(3);
});
