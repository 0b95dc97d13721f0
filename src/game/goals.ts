/** The marks on the compass, and which of them the wind leads to. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { resource, usePlayer } from 'highmeadow';
import { useBells } from './bells.ts';
import { BELL_NAMES } from './cast.ts';
import { distanceTo, usePlaces } from './places.ts';
import { BELL_DETAILS } from './script.ts';
import { countBells, useStory } from './story.ts';

export interface Goal {
  readonly kind: 'bell' | 'home' | 'person' | 'find' | 'favour';
  readonly label: string;
  readonly color?: string;
  /** Its owner may move it. */
  readonly position: ReadonlyVec3;
  /** Where the way to it ends, if it cannot be walked to. */
  readonly approach?: ReadonlyVec3;
  /** Asked whenever the story changes. */
  readonly isOpen: () => boolean;
  open: boolean;
}

/** The markers to which the wind leads. */
const APPROACHES = {
  lake: 'jetty-end',
  meadow: 'bell-meadow',
  mill: 'spot-miller',
  cliff: 'bell-cliff',
  ruin: 'chime-1',
};

export const useGoals = resource((app) => {
  const [{ progress, changed }, places, player] = [useStory(app), usePlaces(app), usePlayer(app)];
  const all: Goal[] = [];
  const goals = {
    all,
    tracked: undefined as Goal | undefined,
    /** Whether the player has ever chosen another mark. */
    hasSwitched: false,
    /** Call it at set-up, before the HUD is made. */
    add(goal: Omit<Goal, 'open'>): Goal {
      return all[all.push({ ...goal, open: false }) - 1];
    },
    trackNext(): void {
      goals.hasSwitched = true;
      const open = all.filter((goal) => goal.open);
      goals.tracked = open[(open.indexOf(goals.tracked as Goal) + 1) % open.length];
    },
  };

  for (const name of BELL_NAMES)
    goals.add({
      kind: 'bell',
      label: BELL_DETAILS[name].place,
      color: BELL_DETAILS[name].color,
      position: useBells(app)[name].perch,
      approach: places.at(APPROACHES[name]),
      isOpen: () => progress.bells[name] === 'heard',
    });
  const isCarrying = (): boolean => countBells(progress, 'carried') > 0;
  goals.add({ kind: 'home', label: 'The square', position: places.at('square'), isOpen: isCarrying });

  let carried = 0;
  changed.listen(() => {
    const hasWonBell = countBells(progress, 'carried') > carried;
    carried = countBells(progress, 'carried');
    const news = all.filter((goal) =>
      hasWonBell ? goal.kind === 'home' : goal.kind === 'bell' && !goal.open && goal.isOpen(),
    );
    for (const goal of all) goal.open = goal.isOpen();
    if (news.length === 0 && goals.tracked?.open) return;
    const choices = news.length > 0 ? news : all.filter((goal) => goal.open);
    // The wind does not press a favour on anyone who has something else to do.
    const rank = (goal: Goal): number => distanceTo(player, goal.position) + (goal.kind === 'favour' ? 1e4 : 0);
    goals.tracked = choices.sort((a, b) => rank(a) - rank(b))[0];
  });
  return goals;
});
