/** What the benchmark shows. Results may come from anyone's files, so their words only ever become text nodes. */
import { compareResults } from '../../core/bench/compare.ts';
import { type BenchResult, checkResultSize, parseResult, type SceneResult } from '../../core/bench/result.ts';
import { changeTable, conditions, percent, stressTable, summaryTable, type Table } from '../../core/bench/tables.ts';
import { blameFile, messageOf } from '../../core/errors.ts';
import { datedName, download, element } from '../../platform/ui/dom.ts';
import { frameChart } from './chart.ts';
import './bench.css';

type Child = Node | string;
/** By scene, a function that makes its CSV. */
type Sheets = Map<string, () => string>;

const MOST_COSTS = 7;
const LIMITS = {
  vsync: 'held back by vsync',
  CPU: 'limited by the CPU',
  GPU: 'limited by the GPU',
  other: 'held back by the browser or another program',
};

const box = (className: string, ...children: Child[]): HTMLElement => element('div', { className }, ...children);
const section = (title: string, ...children: Child[]): HTMLElement =>
  element('section', {}, element('h2', {}, title), ...children);
const button = (label: string, onclick: () => void): HTMLElement => element('button', { onclick }, label);
const save = (stem: string, extension: string, text: string): void =>
  download(datedName(stem, extension), new Blob([text]));

const progress = element('p', { className: 'ui bench-progress', role: 'status' });

export function showProgress(text: string): void {
  progress.textContent = `Benchmark: ${text}. Keep this tab in view.`;
  document.body.append(progress);
}

function table([heading, ...rows]: Table): HTMLElement {
  const row = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const made = element('table', {}, row('th', heading), ...rows.map((cells) => row('td', cells)));
  return element('div', { className: 'bench-table', tabIndex: 0 }, made);
}

function terms(className: string, pairs: Table): HTMLElement {
  return element(
    'dl',
    { className },
    ...pairs.map(([term, value]) => box('', element('dt', {}, term), element('dd', {}, value))),
  );
}

function warning(title: string, reasons: string[]): Child[] {
  if (reasons.length === 0) return [];
  const list = element('ul', {}, ...reasons.map((reason) => element('li', {}, reason)));
  return [box('bench-warning', element('strong', {}, title), list)];
}

function costBars(title: string, kind: 'cpu' | 'gpu', costs: SceneResult['cpuBySystem']): HTMLElement {
  const sum = (some: typeof costs): number => some.reduce((total, { ms }) => total + ms, 0);
  const rest = costs.slice(MOST_COSTS);
  const shown =
    rest.length > 1 ? [...costs.slice(0, MOST_COSTS), { name: `${rest.length} more`, ms: sum(rest) }] : costs;
  const most = Math.max(...shown.map(({ ms }) => ms));
  const rows = shown.flatMap(({ name, ms }) => {
    const bar = element('i', { className: `bench-${kind}` });
    bar.style.width = percent(ms / most);
    return [element('span', {}, name), bar, element('span', {}, ms.toFixed(2))];
  });
  const total = costs.length > 0 ? `${sum(costs).toFixed(2)} ms` : 'unavailable';
  return box('bench-costs', element('h3', {}, title, element('span', {}, total)), ...rows);
}

function sceneSection(scene: SceneResult, csv?: () => string): HTMLElement {
  const { name, frameMs, uncapped, warmUp } = scene;
  const figures = [
    ['mean fps', scene.meanFps.toFixed(1)],
    ['uncapped fps', uncapped.fps.toFixed(uncapped.fps < 10 ? 1 : 0)],
    ['p99 ms', frameMs.p99.toFixed(1)],
    ['1% low fps', scene.onePercentLowFps.toFixed(1)],
    ['hitches', `${scene.hitches}`],
  ];
  const notes = [
    `It was ${LIMITS[scene.limit]}. Uncapped, a frame takes ${uncapped.ms.toFixed(2)} ms and is ${LIMITS[uncapped.limit]}.`,
    `The median frame has ${scene.draws} draws and ${scene.triangles.toLocaleString('en')} triangles; the longest took ${frameMs.max.toFixed(1)} ms.`,
    `Not counted: ${(warmUp.loadMs / 1000).toFixed(1)} s of loading, and a warm-up whose longest frame took ${warmUp.worstMs.toFixed(1)} ms.`,
  ];
  return section(
    name,
    terms('bench-figures', figures),
    frameChart(scene),
    box(
      'bench-columns',
      costBars('CPU by system', 'cpu', scene.cpuBySystem),
      costBars('GPU by pass', 'gpu', scene.gpuByPass),
    ),
    element('p', { className: 'bench-note' }, notes.join(' ')),
    ...(csv ? [button(`Save ${name} frames as CSV`, () => save(`benchmark-${name}`, 'csv', csv()))] : []),
  );
}

function report(result: BenchResult, sheets?: Sheets): Child[] {
  const { spoilt, scenes, stress } = result;
  return [
    ...warning('This run is spoilt', spoilt),
    section(
      'Results',
      ...(scenes.length > 0 ? [table(summaryTable(scenes))] : []),
      ...(stress.length > 0 ? [table(stressTable(stress))] : []),
      terms('bench-conditions', conditions(result)),
    ),
    ...scenes.map((scene) => sceneSection(scene, sheets?.get(scene.name))),
  ];
}

/** The earlier of the two is "before". */
function comparison(pair: BenchResult[]): HTMLElement {
  const [before, after] = pair.toSorted((a, b) => a.date.localeCompare(b.date));
  const { changes, mismatches, cautions } = compareResults(before, after);
  return section(
    'Comparison',
    element('p', { className: 'bench-note' }, `Uncapped frame times, from ${before.date} to ${after.date}.`),
    ...warning('These runs are not alike', mismatches),
    ...(changes.length > 0 ? [table(changeTable(changes))] : []),
    ...warning('Take care', cautions),
  );
}

function readResult(file: File): Promise<BenchResult> {
  return blameFile(file.name, async () => {
    checkResultSize(file.size);
    return parseResult(new Uint8Array(await file.arrayBuffer()));
  });
}

/** The page's own address, in another mode. */
function link(label: string, mode?: string): HTMLElement {
  const options = new URLSearchParams(location.search);
  if (mode === undefined) options.delete('bench');
  else options.set('bench', mode);
  return element('a', { href: `?${options}` }, label);
}

/** With no result, it offers only to open saved ones. */
export function showResults(own?: BenchResult, sheets?: Sheets): void {
  const opened = element('div', { ariaLive: 'polite' });
  let loaded: BenchResult[] = [];
  const picker = element('input', { type: 'file', accept: '.json,application/json', multiple: true, hidden: true });
  picker.onchange = async (): Promise<void> => {
    try {
      const files = await Promise.all([...(picker.files ?? [])].slice(0, 2).map(readResult));
      loaded = [...(own ? [own] : loaded), ...files].slice(-2);
      opened.replaceChildren(...(loaded.length === 2 ? [comparison(loaded)] : report(loaded[0])));
    } catch (error) {
      opened.replaceChildren(...warning('That file could not be read', [messageOf(error)]));
    }
    picker.value = '';
  };

  const actions = element(
    'nav',
    {},
    ...(own ? [button('Save JSON', () => save('benchmark', 'json', JSON.stringify(own)))] : []),
    button(own ? 'Compare with…' : 'Open two results…', () => picker.click()),
    link(own ? 'Run again' : 'Run', ''),
    link('Stress test', 'stress'),
    link('Play'),
    picker,
  );
  const header = element('header', {}, element('h1', {}, `${document.title} benchmark`), actions);
  progress.remove();
  document.body.append(
    element('main', { className: 'ui bench', tabIndex: -1 }, header, opened, ...(own ? report(own, sheets) : [])),
  );
  document.querySelector<HTMLElement>('.bench')?.focus();
}
