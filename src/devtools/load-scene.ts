import { InputError } from '../core/errors.ts';
import type { Scene } from '../engine/launch.ts';

type SceneMaker = (options: URLSearchParams) => Scene | Promise<Scene>;

const makers = import.meta.glob<SceneMaker>('./scenes/*.ts', { import: 'scene' });

/** `?scene=NAME` runs what `scene(options)` in scenes/NAME.ts returns. */
export async function loadScene(name: string, options: URLSearchParams): Promise<Scene> {
  const load = makers[`./scenes/${name}.ts`];
  if (load) return (await load())(options);
  const names = Object.keys(makers).map((path) => path.slice('./scenes/'.length, -'.ts'.length));
  throw new InputError(`scene=${name}: the scenes are ${names.join(', ')}`);
}
