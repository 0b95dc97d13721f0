/** Each marker "sheep-1", "deer-1", "ducks-1" and so on has a herd, which exists only while the camera is near. */
import { type App, groundNear, positionOf, useCamera, useWater } from 'highmeadow';
import { distanceTo, type Place, setScale, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';
import { type Animal, spawnAnimal } from './animal.ts';
import { KINDS, type KindName } from './kinds.ts';
import { suits } from './moving.ts';

/** By marker: the metres within which a herd exists, and its members. Markers take these lists in turn. */
const HERDS: Record<string, { within: number; members: KindName[][] }> = {
  sheep: {
    within: 140,
    members: [
      ['ewe', 'ewe', 'lamb', 'ewe', 'blackSheep', 'ewe', 'lamb'],
      ['ewe', 'lamb', 'ewe', 'ewe', 'ewe'],
    ],
  },
  deer: {
    within: 110,
    members: [
      ['stag', 'doe', 'fawn'],
      ['doe', 'fawn', 'doe'],
    ],
  },
  ducks: {
    within: 70,
    members: [
      ['drake', 'hen', 'duckling', 'duckling', 'duckling', 'duckling'],
      ['drake', 'hen', 'drake'],
    ],
  },
};
/** Metres further at which it goes again. */
const LINGERING = 20;
/** Radians between one member and the next, which never line up. */
const GOLDEN_ANGLE = 2.4;

function spawnHerd(app: App, home: Place, members: KindName[]): Animal[] {
  const herd: Animal[] = [];
  for (const [i, name] of members.entries()) {
    const leader = name === 'duckling' ? herd.at(-1) : undefined;
    const position = leader
      ? groundNear(app, positionOf([0, 0, 0], leader.entity), i * 0.3, 0.5)
      : groundNear(app, home.position, i * GOLDEN_ANGLE, home.radius * 0.7 * Math.sqrt(i / members.length));
    if (!suits(app, KINDS[name], position[0], position[2])) continue;
    position[1] = Math.max(position[1], useWater(app).surfaceAt(position[0], position[2]) - 0.22 * KINDS[name].scale);
    herd.push(Object.assign(spawnAnimal(app, name, position), { home, herd, leader: leader?.entity }));
  }
  return herd;
}

/** So far off, growing or shrinking catches the eye less than appearing does. */
function resize(app: App, { entity, kind }: Animal, isComing: boolean): void {
  const scale = (share: number): void => setScale(entity, kind.scale * Math.max(isComing ? share : 1 - share, 0.01));
  scale(0);
  app.tween(1, scale, { owner: entity, onEnd: () => isComing || app.despawn(entity) });
}

export function herds(app: App): void {
  const [camera, story] = [useCamera(app), useStory(app)];
  const all = Object.entries(HERDS).flatMap(([stem, { within, members }]) =>
    usePlaces(app)
      .numbered(stem)
      .map((home, i) => ({
        home,
        within,
        members: members[i % members.length],
        out: undefined as Animal[] | undefined,
      })),
  );
  app.addSystem('update', 'animals', () => {
    for (const herd of all) {
      const distance = distanceTo(camera, herd.home.position);
      if (!herd.out && distance < herd.within) {
        herd.out = spawnHerd(app, herd.home, herd.members);
        if (story.phase === 'play') for (const animal of herd.out) resize(app, animal, true);
      } else if (herd.out && distance > herd.within + LINGERING) {
        for (const animal of herd.out) resize(app, animal, false);
        herd.out = undefined;
      }
    }
  });
}
