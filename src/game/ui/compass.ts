/** The strip of bearings. Marks move by ready-made transforms, so turning makes no garbage and no layout. */
import { type App, clamp, element, Follow, useCamera, usePlayer, wrapAngle } from 'highmeadow';
import { type Goal, useGoals } from '../goals.ts';
import { bearingTo, distanceTo } from '../places.ts';
import type { Part } from './part.ts';

/** Radians from the middle of the strip to its end, and the places that a mark can take in that span. */
const HALF_SPAN = Math.PI * 0.55;
const STOPS = 300;
const SHIFTS = Array.from(
  { length: STOPS * 2 + 1 },
  (_, i) => `translateX(${(((i - STOPS) / STOPS) * 46).toFixed(2)}%)`,
);
const AWAY = SHIFTS.push('scale(0)') - 1;
/** Metres. */
const NEARBY = 100;
/** Frames between looks at the distance. */
const LABEL_EVERY = 10;
/** By yaw, an eighth of a turn apart. */
const POINTS = ['S', '·', 'E', '·', 'N', '·', 'W', '·'];

interface Mark {
  node: HTMLElement;
  stop: number;
}

function markOf(content: HTMLElement | string): Mark {
  return { node: element('div', { className: 'compass-mark' }, content), stop: -1 };
}

function moveTo(mark: Mark, stop: number): void {
  if (stop !== mark.stop) mark.node.style.transform = SHIFTS[stop];
  mark.stop = stop;
}

export function compass(app: App): Part {
  const [camera, player, goals] = [useCamera(app), usePlayer(app), useGoals(app)];
  const points = POINTS.map(markOf);
  const marks = goals.all.map(({ kind, color = '' }) => {
    const icon = element('i', { className: `icon icon-${kind}` });
    icon.style.color = color;
    return markOf(icon);
  });
  const strip = element('div', { className: 'compass-strip', ariaHidden: 'true' }, ...points.map(({ node }) => node));
  const label = element('p', { className: 'compass-label' });
  const root = element('div', { className: 'compass' }, strip, ...marks.map(({ node }) => node), label);
  const stopOf = (yaw: number): number => Math.round((wrapAngle(Follow.yaw[camera] - yaw) / HALF_SPAN) * STOPS) + STOPS;
  let named: Goal | undefined;
  let tens = -1;

  /** One that is behind waits at the end of the strip. A side errand shows only when it is near and ahead, or tracked. */
  function stopOfGoal(goal: Goal): number {
    const stop = stopOf(bearingTo(player, goal.position));
    const onStrip = clamp(stop, 0, STOPS * 2);
    if (goal === goals.tracked || goal.kind === 'bell' || goal.kind === 'home') return onStrip;
    return stop === onStrip && distanceTo(player, goal.position) < NEARBY ? stop : AWAY;
  }

  function nameTracked(): void {
    const { tracked } = goals;
    const distance = tracked ? Math.round(distanceTo(player, tracked.position) / 10) : 0;
    if (tracked === named && distance === tens) return;
    [named, tens] = [tracked, distance];
    label.textContent = tracked ? tracked.label + (tens > 1 ? ` · ${tens * 10} m` : '') : '';
    for (const [i, { node }] of marks.entries()) node.classList.toggle('tracked', goals.all[i] === tracked);
  }

  return {
    root,
    refresh() {
      for (let i = 0; i < points.length; i++) {
        const stop = stopOf((i * Math.PI) / 4);
        moveTo(points[i], stop < 0 || stop > STOPS * 2 ? AWAY : stop);
      }
      for (let i = 0; i < marks.length; i++) {
        const goal = goals.all[i];
        moveTo(marks[i], goal.open ? stopOfGoal(goal) : AWAY);
      }
      if (goals.tracked !== named || app.time.frame % LABEL_EVERY === 0) nameTracked();
    },
  };
}
