/** The map itself: the drawing, with names, pins and the player over it as elements, which stay one size at any zoom. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { type App, element, positionOf, usePlayer, yawOf } from 'highmeadow';
import { useGoals } from '../goals.ts';
import { useStory } from '../story.ts';
import { inkMap } from './ink.ts';
import { useLandmarks } from './landmarks.ts';
import { squareAround, survey } from './survey.ts';

export interface Sheet {
  root: HTMLElement;
  /** Metres. */
  side: number;
  arrow: HTMLElement;
  /** Call it when another goal is tracked. Returns that goal's pin. */
  showTracked(): HTMLElement | undefined;
}

export function drawSheet(app: App): Sheet {
  const [{ progress }, goals, player] = [useStory(app), useGoals(app), usePlayer(app)];
  const [landmarks, pins, feet] = [
    useLandmarks(app),
    goals.all.filter(({ open }) => open),
    positionOf(vec3.create(), player),
  ];
  const visited = progress.seen.map(([x, z]): ReadonlyVec3 => [x, 0, z]);
  const square = squareAround([feet, ...visited, ...[...landmarks, ...pins].map(({ position }) => position)]);

  function place(node: HTMLElement, [x, , z]: ReadonlyVec3): HTMLElement {
    node.style.left = `${((x - square.x) / square.side) * 100}%`;
    node.style.top = `${((z - square.z) / square.side) * 100}%`;
    return node;
  }

  const names = landmarks
    .filter(({ marker }) => progress.found.includes(marker))
    .map(({ name, position }) => place(element('span', { className: 'map-name' }, name), position));
  const marks = pins.map((pin) => {
    const icon = element('i', { className: `icon icon-${pin.kind}` });
    const mark = element('div', { className: 'map-pin' }, icon, element('span', {}, pin.label));
    mark.style.setProperty('--own', pin.color ?? 'var(--gold)');
    mark.onclick = () => {
      goals.tracked = pin;
      showTracked();
    };
    return place(mark, pin.position);
  });
  function showTracked(): HTMLElement | undefined {
    for (const [i, mark] of marks.entries()) mark.classList.toggle('tracked', pins[i] === goals.tracked);
    return marks.find((_, i) => pins[i] === goals.tracked);
  }
  showTracked();

  const arrow = place(element('i', { className: 'map-arrow', role: 'img', ariaLabel: 'You are here' }), feet);
  arrow.style.rotate = `${Math.PI - yawOf(player)}rad`;
  const drawing = inkMap(survey(app, square), progress.seen);
  const root = element('div', { className: 'map-sheet' }, drawing, ...names, ...marks, arrow);
  return { root, side: square.side, arrow, showTracked };
}
