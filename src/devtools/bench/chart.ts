import type { SceneResult } from '../../core/bench/result.ts';
import { element } from '../../platform/ui/dom.ts';

const SIXTY_HERTZ_MS = 1000 / 60;
const LINES = { interval: 'Frame', gpu: 'GPU', cpu: 'CPU' } as const;

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Every frame's times. The scale fits the 99th percentile; a longer frame runs off the top. */
export function frameChart({ name, frames, frameMs }: SceneResult): HTMLElement {
  const top = SIXTY_HERTZ_MS * 2 ** Math.max(Math.ceil(Math.log2((frameMs.p99 * 1.1) / SIXTY_HERTZ_MS)), 0);
  const keys = (Object.keys(LINES) as (keyof typeof LINES)[]).filter((key) => frames[key].some((ms) => ms !== null));
  // What was not measured is a gap.
  const line = (values: (number | null)[]): string =>
    values
      .map((ms, i) => (ms === null ? '' : `${(values[i - 1] ?? null) === null ? 'M' : 'L'}${i} ${top - ms}h1`))
      .join('');
  const paths = keys.map((key) => svg('path', { class: `bench-${key}`, d: line(frames[key]) }));
  const box = { viewBox: `0 0 ${frames.interval.length} ${top}`, preserveAspectRatio: 'none' };
  const label = `Frame times of ${name}: median ${frameMs.median} ms, longest ${frameMs.max} ms`;
  const scale = [1, 0.5, 0].map((share) => element('span', {}, `${(top * share).toFixed(share && 1)} ms`));
  return element(
    'figure',
    { className: 'bench-chart' },
    element('div', { ariaHidden: 'true' }, ...scale),
    svg('svg', { ...box, role: 'img', 'aria-label': label }, ...paths),
    element(
      'figcaption',
      {},
      ...keys.map((key) => element('span', { className: `bench-${key}` }, LINES[key])),
      `${frames.interval.length} frames`,
    ),
  );
}
