const WORKLOADS = {
  grass: () => import('./grass.js'),
  terrain: () => import('./terrain.js'),
  props: () => import('./props.js'),
  crowd: () => import('./crowd.js'),
};

/** Draws `?scene=NAME` on an engine's stage. It takes the options that the game's scene of that name takes. */
export async function show(createStage) {
  const options = new URLSearchParams(location.search);
  const name = options.get('scene');
  if (!Object.hasOwn(WORKLOADS, name)) throw new Error(`scene: expected ${Object.keys(WORKLOADS).join(', ')}`);
  const { draw } = await WORKLOADS[name]();
  await draw(createStage(document.querySelector('canvas')), options);
}
