/** The ruin: the stones sing a tune that grows by a note each round. Answering it stills the whirlwind round the bell. */
import {
  type App,
  addTrigger,
  CHIME_STONES,
  CUES,
  countInside,
  Motes,
  SPARKLES,
  spawnAt,
  spawnMotes,
  type Triple,
  usePlayer,
  useSounds,
} from 'highmeadow';
import { ring, take, touches, useBells } from '../bells.ts';
import { showBurst, showRing, WHIRL } from '../effects.ts';
import { tiltNear } from '../framing.ts';
import { useNotices } from '../notices.ts';
import { distanceTo, usePlaces } from '../places.ts';
import { isMissing, useStory } from '../story.ts';
import { spawnUsable } from '../usable.ts';

const TUNE = [0, 2, 1, 2, 0];
const FIRST_ROUND = 3;
/** Named for the studs on each. */
const STONES = [
  { name: 'one', color: '#ff9a6b' },
  { name: 'two', color: '#8fe0a8' },
  { name: 'three', color: '#9fc0ff' },
];
/** Metres from their middle at which the stones begin: through the door, where all three can be seen. */
const IN_THEIR_MIDST = 5.5;
const BEAT = 0.9;
/** Seconds of silence after which the stones sing again. */
const PATIENCE = 12;
/** Wrong notes after which the right stone sparkles. */
const MERCY_AFTER = 2;

const spell = (notes: number): string =>
  TUNE.slice(0, notes)
    .map((stone) => STONES[stone].name)
    .join(' · ');

export function ruin(app: App): void {
  const [bell, notices, story, places] = [useBells(app).ruin, useNotices(app), useStory(app), usePlaces(app)];
  const { progress } = story;
  const player = usePlayer(app);
  const feet = STONES.map((_, i) => places.at(`chime-${i + 1}`));
  const tops = feet.map(([x, y, z], i): Triple => [x, y + 1.7 + i * 0.28, z]);
  const nudges = tops.map((top, i) => spawnMotes(app, top, { ...SPARKLES, color: STONES[i].color }));
  const whirlwind = spawnMotes(app, [bell.perch[0], bell.perch[1] - 0.7, bell.perch[2]], {
    ...WHIRL,
    color: '#c3adff',
    size: 0.09,
  });
  const steps = places.series('ruin-step').slice(1, -1);
  const trail = steps.map(([x, y, z]) =>
    spawnMotes(app, [x, y + 0.2, z], { ...SPARKLES, count: 8, size: 0.2, color: '#c3adff' }),
  );
  const game = { notes: FIRST_ROUND, sung: 0, answered: 0, wait: 0, mistakes: 0 };

  function sound(stone: number): void {
    useSounds(app).play(CHIME_STONES[stone], { position: tops[stone], range: 50, volume: 0.9 });
    showRing(app, tops[stone], STONES[stone].color, 1.4);
    showBurst(app, tops[stone], STONES[stone].color);
  }

  const singAfter = (wait: number): void => void Object.assign(game, { sung: 0, answered: 0, wait });

  function singOn(): void {
    if (game.sung === game.notes) singAfter(0);
    sound(TUNE[game.sung++]);
    const isDone = game.sung === game.notes;
    game.wait = isDone ? PATIENCE : BEAT;
    notices.caption.show(`♪ The stones sing: ${spell(game.sung)}`, 3.5);
    notices.advice.show(isDone ? 'Your turn: strike the stones in that order' : 'Listen…', isDone ? 4 : BEAT * 2);
  }

  function strike(stone: number): void {
    sound(stone);
    if (progress.tunePlayed) return;
    if (stone !== TUNE[game.answered]) {
      game.mistakes++;
      notices.caption.show('♪ Not quite. The stones clear their throats', 2);
      singAfter(2);
      return;
    }
    game.wait = PATIENCE;
    notices.caption.show(`♪ You play: ${spell(++game.answered)}`, 3);
    if (game.answered < game.notes) return;
    if (game.notes++ < TUNE.length) {
      notices.advice.show('Just so! Now a little longer', 2);
      singAfter(1.8);
      return;
    }
    progress.tunePlayed = true;
    ring(app, bell);
    useSounds(app).play(CUES.pickup, { volume: 0.5 });
    notices.banner.show('The whirlwind sighs, and lets go');
    notices.advice.show('{jump} up the fallen stones to the bell', 8);
    story.changed.emit();
  }

  // Once the bell is down they can be played for fun. Until then a prompt would draw the player from the climb.
  const isListening = (): boolean => (progress.tunePlayed ? !isMissing(progress, 'ruin') : game.sung === game.notes);
  for (const [i, { name }] of STONES.entries()) {
    const label = `Strike stone ${name}`;
    spawnUsable(app, feet[i], { reach: 2.3, label: () => (isListening() ? label : ''), use: () => strike(i) });
  }
  const mean = (axis: number): number => feet.reduce((sum, foot) => sum + foot[axis], 0) / feet.length;
  const middle: Triple = [mean(0), mean(1), mean(2)];
  tiltNear(app, middle, { radius: 5, height: 1, tilt: 0.2 });
  const hearing = spawnAt(app, middle);
  addTrigger(app.world, hearing, { group: 'player', radius: 9, height: 3, onEnter: () => singAfter(0.8) });

  app.addSystem('fixed', 'challenges', ({ delta }) => {
    const { tunePlayed } = progress;
    const nudged = !tunePlayed && game.mistakes >= MERCY_AFTER && isListening() ? TUNE[game.answered] : -1;
    for (let i = 0; i < nudges.length; i++) Motes.amount[nudges[i]] = Number(i === nudged);
    for (let i = 0; i < trail.length; i++) Motes.amount[trail[i]] = Number(tunePlayed && isMissing(progress, 'ruin'));
    Motes.amount[whirlwind] = Number(!tunePlayed && isMissing(progress, 'ruin'));
    if (touches(app, bell, 1.6)) {
      if (tunePlayed) take(app, bell);
      else notices.advice.show('A whirlwind holds it fast. Answer the singing stones below', 2);
    }
    if (tunePlayed || countInside(hearing) === 0) return;
    if (game.sung > 0 || distanceTo(player, middle) < IN_THEIR_MIDST) game.wait -= delta;
    if (game.wait <= 0) singOn();
  });
}
