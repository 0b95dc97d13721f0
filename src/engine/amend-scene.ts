import type { Plugin } from './app.ts';
import type { Scene } from './launch.ts';

/** A plugin that has a say in what is opened, before anything loads: `editor.amend = async (scene) => ...`. */
type Amender = Plugin & { amend?(scene: Scene, options: URLSearchParams): Scene | Promise<Scene> };

export async function amendScene(scene: Scene, options: URLSearchParams): Promise<Scene> {
  let amended = scene;
  for (const plugin of scene.plugins as Amender[]) amended = (await plugin.amend?.(amended, options)) ?? amended;
  return amended;
}
