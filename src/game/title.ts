/** The title, over the live valley. */
import { vec3 } from 'gl-matrix';
import { type App, isTrial, keptResource, openSettings, RADIANS_PER_DEGREE, useSettings, useShots } from 'highmeadow';
import { useCards } from './cards.ts';
import { setClock } from './day.ts';
import { useSaves } from './saves.ts';
import { countFound, type Progress, useStory } from './story.ts';

const PROBLEMS = {
  damaged: 'Your saved game could not be read. It has been kept aside, untouched.',
  unavailable: 'This browser will not keep your progress.',
  invalid: 'Your latest progress could not be saved.',
};

/** The editor shows some changes by starting the level again on the same page. A game under way goes on through that. */
const useUnderWay = keptResource((): { progress?: Progress } => ({}));

/** Hovers behind the player's start, looking the way they face. Returns the function that gives the camera back. */
function drift(app: App): (seconds: number) => void {
  const [story, settings] = [useStory(app), useSettings(app).values];
  const { position, yaw } = app.level.start;
  const shot = { eye: vec3.create(), target: vec3.create(), fov: 46 };
  const set = (out: vec3, left: number, up: number, ahead: number): vec3 =>
    vec3.rotateY(out, vec3.add(out, vec3.set(out, left, up, ahead), position), position, yaw * RADIANS_PER_DEGREE);
  app.addSystem('update', 'game', ({ elapsed }) => {
    if (story.phase !== 'title') return;
    const sway = settings.reducedMotion ? 0 : Math.sin(elapsed * 0.09);
    set(shot.eye, 2.3 + sway * 0.9, 1.9, -6.5);
    set(shot.target, 3 - sway * 6, -1, 80);
  });
  return useShots(app).take(shot, 0);
}

/** Play does not start until `questSetUp` resolves. */
export function title(app: App, questSetUp: Promise<void>): void {
  const [story, cards, saves] = [useStory(app), useCards(app), useSaves(app)];
  const [underWay, giveBack] = [useUnderWay(app), drift(app)];
  const saved = saves.slot.load();
  setClock(app, saved ?? story.progress);
  let problem = saves.slot.problem && PROBLEMS[saves.slot.problem];

  let isReady = false;
  let waiting: (() => void) | undefined;
  app.assets.track(
    questSetUp.then(() => {
      isReady = true;
      if (!app.signal.aborted) waiting?.();
    }),
  );

  function play(from?: Progress): void {
    waiting = () => play(from);
    if (!isReady) return;
    cards.show();
    if (from) saves.restore(from);
    else setClock(app, story.progress);
    giveBack(from ? 0 : 1.6);
    story.phase = 'play';
    underWay.progress = story.progress;
    story.begun.emit();
    story.changed.emit();
  }

  /** Read again, as another tab may have played on while this one showed the title. */
  const carryOn = (): void => play(saves.slot.load() ?? saved);

  /** Plays an earlier game, or a new one, in place of the saved one. */
  function changeGame(earlier?: Progress): void {
    const restarts = (saves.slot.load()?.restarts ?? 0) + 1;
    if (saves.setAside(earlier)) {
      story.progress.restarts = restarts;
      play(earlier && { ...earlier, restarts });
    } else {
      problem = 'This browser has no room to keep your game aside, so nothing has been changed.';
      showTitle();
    }
  }

  function confirm(): void {
    const choices = [
      { label: 'Keep my game', run: showTitle },
      { label: 'Start again', run: () => changeGame(), isDangerous: true },
    ];
    const text = `The storm will scatter the bells once more. You had found ${saved ? countFound(saved) : 0} of 5.`;
    const note = 'That game will wait under Earlier games.';
    cards.show({ look: 'question', heading: 'A new game?', text, note, choices, onBack: showTitle });
  }

  function showEarlier(): void {
    const games = (saves.earlier.load() ?? []).map((game) => ({
      label: `${countFound(game)} of 5 bells, ${Math.ceil(game.secondsPlayed / 60)} min`,
      run: () => changeGame(game),
    }));
    const text = 'Your present game will wait here in its place.';
    const choices = [...games, { label: 'Back', run: showTitle }];
    cards.show({ look: 'question', heading: 'Earlier games', text, choices, onBack: showTitle });
  }

  function showTitle(): void {
    const starts = saved
      ? [
          { label: 'Continue', run: carryOn },
          { label: 'New game', run: confirm },
        ]
      : [{ label: 'Begin', run: carryOn }];
    const others = [
      { label: 'Settings', run: () => openSettings(app) },
      { label: 'Benchmark', run: () => location.assign(location.search ? `${location.search}&bench` : '?bench') },
    ];
    cards.show({
      look: 'title',
      heading: 'Highmeadow',
      text: 'Five bells, one long day, and a very sorry wind',
      note: problem,
      choices: [
        ...starts,
        ...(saves.earlier.load()?.length ? [{ label: 'Earlier games', run: showEarlier }] : []),
        ...others,
      ],
    });
  }

  if (underWay.progress || isTrial()) play(underWay.progress);
  else showTitle();
}
