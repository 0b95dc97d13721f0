/**
 * The parts of a menu. Each has the class "ui-item", so that a panel can move the focus through them. A panel sends
 * the focused one a click to accept, and an "adjust" event with a `detail` of -1 or 1 for left and right.
 */
import type { Input } from '../input/input.ts';
import { actionLabel } from '../input/labels.ts';
import { element } from './dom.ts';

type Content = Node | string;

function onAdjust(item: HTMLElement, adjust: (direction: number) => void): void {
  item.addEventListener('adjust', (event) => adjust((event as CustomEvent<number>).detail));
}

/** A sheet of paper, with a heading unless `title` is empty. */
export function card(title: string, ...content: Content[]): HTMLElement {
  const heading = title ? [element('h2', {}, title)] : [];
  return element('section', { className: 'ui-card' }, ...heading, ...content);
}

export function note(...content: Content[]): HTMLElement {
  return element('p', { className: 'ui-note' }, ...content);
}

export function keycap(label: string): HTMLElement {
  return element('kbd', { className: 'ui-key' }, label);
}

/** Text in which each "{action}" has become what to press for it. Other words in braces stay as they are. */
export function withKeycaps(input: Input, text: string): Content[] {
  return text.split(/\{(\w+)\}/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return input.has(piece) ? keycap(actionLabel(input, piece) || '?') : `{${piece}}`;
  });
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element('button', { className: 'ui-item ui-button', onclick }, label);
}

/** A button with a label on the left and anything on the right. */
export function row(label: string, value: Content, onclick: (event: MouseEvent) => void): HTMLButtonElement {
  return element('button', { className: 'ui-item ui-row', onclick }, element('span', {}, label), value);
}

export function toggle(label: string, initial: boolean, onChange: (on: boolean) => void): HTMLElement {
  const set = (on: boolean): void => {
    item.ariaChecked = String(on);
    onChange(on);
  };
  const item = row(label, element('span', { className: 'ui-switch' }), () => set(item.ariaChecked !== 'true'));
  Object.assign(item, { role: 'switch', ariaChecked: String(initial) });
  onAdjust(item, (direction) => set(direction > 0));
  return item;
}

/** `options` maps each value to its label. */
export function choice<T extends string>(
  label: string,
  options: Record<T, string>,
  initial: T,
  onChange: (value: T) => void,
): HTMLElement {
  const values = Object.keys(options) as T[];
  let index = values.indexOf(initial);
  const shown = element('output', {}, options[initial]);
  const move = (direction: number): void => {
    index = (index + direction + values.length) % values.length;
    shown.value = options[values[index]];
    onChange(values[index]);
  };
  const [earlier, later] = ['‹', '›'].map((arrow) => element('i', { ariaHidden: 'true' }, arrow));
  const picker = element('span', { className: 'ui-choice' }, earlier, shown, later);
  const item = row(label, picker, ({ target }) => move(target === earlier ? -1 : 1));
  onAdjust(item, move);
  return item;
}

export interface SliderRange {
  min: number;
  max: number;
  step: number;
  format: (value: number) => string;
}

export function slider(
  label: string,
  { min, max, step, format }: SliderRange,
  initial: number,
  onChange: (value: number) => void,
): HTMLElement {
  const range = element('input', {
    className: 'ui-item',
    type: 'range',
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
  const shown = element('output');
  const show = (): void => {
    range.ariaValueText = shown.value = format(range.valueAsNumber);
    range.style.setProperty('--filled', `${((range.valueAsNumber - min) / (max - min)) * 100}%`);
  };
  const report = (): void => {
    show();
    onChange(range.valueAsNumber);
  };
  range.valueAsNumber = initial;
  range.oninput = report;
  show();
  onAdjust(range, (direction) => {
    range.stepUp(direction);
    report();
  });
  return element('label', { className: 'ui-row' }, element('span', {}, label), range, shown);
}
