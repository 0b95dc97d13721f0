/** All of the editor that loads with the page. F2, the pause menu, `?edit` or a dropped file fetches the rest. */

import { usePauseEntries } from '../../systems/menu/requests.ts';
import type { App } from '../engine/app.ts';
import { useInput } from '../engine/input.ts';
import type { Scene } from '../engine/launch.ts';
import { beginTrial } from '../platform/storage.ts';
import { draftKey, folderDraftKey, isUncopied } from './draft-key.ts';
import { itemsOf } from './drop-items.ts';
import { showNotice } from './ui/notice.ts';

function withEditor(use: (editor: typeof import('./index.ts')) => unknown): Promise<unknown> {
  return import('./index.ts').then(use, () =>
    showNotice('The editor could not be downloaded. Reload to try again.', true),
  );
}

/** Opens the editor on F2, from the pause menu, for `?edit` or for a dropped file. Its code loads only then. */
export function editor(app: App): void {
  if (!app.canvas) return;
  const input = useInput(app);
  input.define('editor', { controls: ['F2'], contexts: 'all' });
  const open = (): Promise<unknown> => withEditor(({ openEditor }) => openEditor(app));
  usePauseEntries(app).push({ label: 'Edit this level', run: open });
  if (app.options.has('edit')) app.assets.track(withEditor(({ openEditorOnce }) => openEditorOnce(app)));
  app.addSystem('input', 'input', () => {
    if (input.pressed('editor')) open();
  });

  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    const items = itemsOf(event.dataTransfer);
    withEditor(({ dropFiles }) => dropFiles(app, items, event.x, event.y));
  };
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, take, { signal: app.signal });
}

function hasDraft(levelName: string): boolean {
  try {
    return localStorage.getItem(draftKey(levelName)) !== null || isUncopied(levelName, folderDraftKey(levelName));
  } catch {
    // Storage is blocked, so nothing was kept.
    return false;
  }
}

/** Lays unsaved edits from this browser over the level. The benchmark always gets the served one. */
editor.amend = async (scene: Scene, options: URLSearchParams): Promise<Scene> => {
  const { level } = scene;
  if (typeof level !== 'string' || options.has('bench')) return scene;
  if (!options.has('edit') && !hasDraft(level)) return scene;
  if (options.has('edit')) beginTrial();
  return (await import('./workspace.ts')).editedScene(level, scene.plugins);
};
