/**
 * What is compared. Each case is one workload, with Highmeadow's page first.
 */
const ENGINES = { 'three.js': 'three', 'Babylon.js': 'babylon', PlayCanvas: 'playcanvas' };
const inEach = (note) => Object.entries(ENGINES).map(([engine, page]) => [`${engine}, ${note}`, `${page}.html?`]);

const PAGES = {
  empty: [['three.js', 'three.html?']],
  grass: [['three.js, every blade', 'three.html?thin=0&'], ...inEach('thinned')],
  terrain: [['three.js, every layer', 'three.html?exhaustive&'], ...inEach('weighted layers')],
  props: [['three.js, BatchedMesh', 'three-props.html?sort=0&cull=0&'], ...inEach('instanced')],
  crowd: [
    ['instanced-mesh, mixer', 'instanced-mesh.html?'],
    ['instanced-mesh, baked poses', 'instanced-mesh.html?baked&'],
    ...inEach('baked shader'),
  ],
};

/** By name: the scene and its options. */
export const CASES = {
  empty: ['empty', 'radius=0&density=1'],
  grass: ['grass', ''],
  'grass-200': ['grass', 'radius=200'],
  'grass-above': ['grass', 'camera=above'],
  terrain: ['terrain', ''],
  'terrain-8193': ['terrain', 'size=8192'],
  props: ['props', ''],
  crowd: ['crowd', ''],
  'crowd-100': ['crowd', 'count=100'],
  'crowd-10000': ['crowd', 'count=10000'],
  'crowd-close': ['crowd', 'count=100&camera=close'],
};

/** Pairs of a label and an address. `extra` is a query string, and wins over the case's own options. */
export function pagesOf(name, extra = '') {
  if (!Object.hasOwn(CASES, name)) throw new Error(`"${name}": the cases are ${Object.keys(CASES).join(', ')}`);
  const [scene, options] = CASES[name];
  const query = [extra, `scene=${scene === 'empty' ? 'grass' : scene}`, options].filter(Boolean).join('&');
  return [['Highmeadow', '../?'], ...PAGES[scene]].map(([label, page]) => [label, page + query]);
}
