import { vec3 } from 'gl-matrix';
import { afterEach, expect, test, vi } from 'vitest';
import { Body } from '../../components/body.ts';
import { Light } from '../../components/light.ts';
import { Motes } from '../../components/motes.ts';
import { parentOf } from '../../components/parent.ts';
import { Prop } from '../../components/prop.ts';
import { Walker } from '../../components/walker.ts';
import { groundNear } from '../../src/engine/spawning.ts';
import { useAnimals } from '../../src/game/animals/animal.ts';
import { useFavours } from '../../src/game/favours/favour.ts';
import { ITEMS } from '../../src/game/items.ts';
import { bearingTo, distanceTo } from '../../src/game/places.ts';
import { useFlight } from '../../src/game/player/gliding.ts';
import { TAU, wrapAngle } from '../../src/math/scalar.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { loadPhysics, physics } from '../../systems/physics/index.ts';
import { positionOf } from '../support/app.ts';
import { carryOn, FINISHED } from './saved-games.ts';

afterEach(() => vi.unstubAllGlobals());

const MET = ['Pip', 'Grandpa Alder', 'Wren', 'Tansy', 'Bram', 'Marta', 'Osk', 'Barley'];

test('after the ending, every favour and secret can be done with the controls alone', async () => {
  fakeStorage();
  const save = { ...FINISHED, met: MET, hour: 7, secondsPlayed: 0 };
  const bot = await carryOn(save, { keeps: () => true, early: [navigation, physics], hasSplines: true });
  const { app, me, input, progress, notices, places, lighting, feet } = bot;
  const { until, wait, press, steer, approach, goTo, wayTo, walkTo, use, talkTo } = bot;
  const { at, series, named } = places;
  await loadPhysics(app);
  const flight = useFlight(app);
  const favour = (id) => useFavours(app).find(({ script }) => script.id === id);
  const near = (point, metres) => () => distanceTo(me, point) < metres;
  const nearest = (model) =>
    app
      .query(Prop)
      .filter((prop) => Prop.model[prop] === model)
      .sort((a, b) => distanceTo(a, feet()) - distanceTo(b, feet()))[0];
  const minutes = {};
  /** Hears the favour asked, does it, and goes back for the thanks. */
  function oblige(id, act) {
    const [{ asker }, start] = [favour(id).script, app.time.elapsed];
    if (asker) expect(talkTo(asker.name)).toContain(asker.asks[0][1]);
    act(favour(id));
    expect(favour(id).isDone(), id).toBe(true);
    if (asker) expect(talkTo(asker.name)).toContain(asker.thanks[0][1]);
    minutes[id] = Math.round((app.time.elapsed - start) / 6) / 10;
  }
  function takeOff() {
    press('jump');
    wait(0.2);
    press('jump');
  }

  oblige('skittles', ({ isDone }) => {
    const { position, yaw } = named('skittles');
    const isUp = (pin) => Prop.model[pin] === 'skittle' && positionOf(pin)[1] < position[1] + 0.13;
    walkTo(groundNear(app, position, yaw, -3));
    for (let bowls = 0; bowls < 12 && !isDone(); bowls++) {
      goTo(groundNear(app, position, yaw, -1.6));
      use(positionOf(nearest('bowl')), 'Pick up the bowl');
      const pin = positionOf(app.query(Body).find(isUp) ?? nearest('skittle'));
      wait(0.7, () => steer(pin, 0.3));
      press('interact');
      wait(4);
    }
  });

  // From behind it, toward each corner of the way in turn.
  oblige('cheese', ({ isDone }) => {
    walkTo(at('cheese'), near(at('cheese'), 3));
    const cheese = nearest('cheese');
    for (const corner of wayTo(at('square'))) {
      const shove = () => {
        const [ball, ahead] = [positionOf(cheese), bearingTo(cheese, corner)];
        const off = wrapAngle(bearingTo(cheese, feet()) - ahead - Math.PI);
        if (Math.abs(off) < 0.3) steer(ball, 0.7);
        else
          steer(groundNear(app, ball, ahead + Math.PI + off - Math.sign(off) * Math.min(Math.abs(off), 0.7), 1.4), 0.8);
      };
      until(() => isDone() || distanceTo(cheese, corner) < 2.5, shove, 120);
    }
  });

  oblige('lamb', ({ isDone }) => {
    const { entity } = useAnimals(app).all.find(({ home }) => vec3.distance(home.position, at('lamb')) < 0.1);
    walkTo(at('lamb'), () => distanceTo(me, positionOf(entity)) < 5);
    until(
      () => notices.prompt === 'Pet the lamb',
      () => approach(positionOf(entity)),
    );
    press('interact');
    wait(2);
    const isBehind = () => distanceTo(me, positionOf(entity)) > 12;
    while (!isDone() && app.time.elapsed < 900) {
      walkTo(at('square'), () => isDone() || isBehind());
      until(() => distanceTo(me, positionOf(entity)) < 5, undefined, 15);
    }
  });

  oblige('crystal', () => {
    walkTo(at('cave-mouth'));
    walkTo(at('cave-heart'), near(at('cave-heart'), 1.9));
    expect(app.query(Light).some((light) => Light.shadows[light] && distanceTo(light, feet()) < 1)).toBe(true);
    use(at('cave-heart'), 'Prise it loose');
    walkTo(at('cave-mouth'));
  });

  oblige('washing', ({ isDone, has }) => {
    walkTo(at('river-head'), near(at('river-head'), 8));
    oblige('hoard', () => use(at('hoard'), 'Rummage'));
    const raft = nearest('raft');
    const clamber = () => {
      approach(positionOf(raft));
      if (distanceTo(me, positionOf(raft)) < 2.4 && Walker.support[me] !== raft) input.tap('jump');
    };
    until(() => Walker.support[me] === raft && distanceTo(me, positionOf(raft)) < 0.5, clamber);
    for (const [i, shirt] of series('washing').entries()) {
      const paddle = () => {
        steer(shirt, 0);
        if (app.time.frame % 45 === 0) input.tap('interact');
      };
      until(() => has(i), paddle, 90);
      expect(Walker.support[me]).toBe(raft);
    }
    expect(isDone()).toBe(true);
    until(
      () => Walker.wading[me] === 0 && Walker.support[me] !== raft && Walker.grounded[me],
      () => {
        steer(at('square'));
        input.tap('jump');
      },
    );
  });

  oblige('garlands', ({ has }) => {
    for (const point of series('way-cliff')) walkTo(point, near(point, 3));
    use(at('glider'), 'Take the glider');
    const isFalling = () => Walker.velocity[me * 3 + 1] < -2 && Walker.airTime[me] > 0.2;
    for (const [i, garland] of series('garland').entries()) {
      const fly = () => {
        steer(garland);
        if (!flight.isOn && (isFalling() || Walker.steep[me])) input.tap('jump');
      };
      until(() => has(i), fly, 15);
    }
    press('jump');
    until(() => Walker.grounded[me]);
  });

  oblige('feathers', ({ has, isDone }) => {
    const all = series('feather');
    while (!isDone()) {
      const [feather] = all.filter((_, i) => !has(i)).sort((a, b) => distanceTo(me, a) - distanceTo(me, b));
      const isTaken = () => has(all.indexOf(feather));
      const below = groundNear(app, feather, 0, 0);
      walkTo(below, () => isTaken() || distanceTo(me, below) < 1);
      if (isTaken()) continue;
      goTo(below);
      wait(0.5);
      takeOff();
      until(isTaken, () => steer(feather, 0.1), 30);
      press('jump');
      until(() => Walker.grounded[me]);
    }
  });

  oblige('fairy-ring', ({ isDone }) => {
    walkTo(at('inn-inside'));
    for (let dozes = 0; dozes < 2 && !(lighting.time > 20 && lighting.time < 23); dozes++) {
      press('interact');
      wait(5);
    }
    walkTo(at('fairy-ring'), near(at('fairy-ring'), 3));
    for (let step = 0; step < 24 && !isDone(); step++)
      goTo(groundNear(app, at('fairy-ring'), (step * TAU) / 8, 3), 0.8);
  });

  wait(0.5);
  expect(progress.items.toSorted()).toEqual(Object.keys(ITEMS).toSorted());
  expect([flight.weight, Walker.jumpHeight[me]]).toEqual([0.6, expect.closeTo(1.6)]);
  expect(parentOf(app.world, parentOf(app.world, nearest('hat')))).toBe(me);
  expect(app.query(Motes).some((motes) => Motes.glow[motes] === 3 && distanceTo(motes, feet()) < 1)).toBe(true);
  console.log(`${(progress.secondsPlayed / 60).toFixed(1)} minutes`, minutes);
  expect(progress.secondsPlayed / 60).toBeGreaterThan(14);
});
