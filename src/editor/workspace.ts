/** The page's one project: where its files come from and go to, and how its draft comes back after a reload. */
import { InputError, messageOf } from '../core/errors.ts';
import { sameJson } from '../core/level/format.ts';
import { type Level, levelPath, parseLevel } from '../core/level/level.ts';
import { assembleGround } from '../core/terrain/ground-files.ts';
import type { App, Plugin } from '../engine/app.ts';
import type { Scene } from '../engine/launch.ts';
import { fetchFile } from '../platform/fetch-file.ts';
import { datedName, download } from '../platform/ui/dom.ts';
import { workerGroundDecoders } from '../platform/workers/ground.ts';
import type { Bytes, State } from './document/document.ts';
import { Autosave, type Draft, discardDraft, openProject, readDraft } from './document/draft.ts';
import { createLand } from './document/land.ts';
import { type Host, Project } from './document/project.ts';
import { showNotice } from './ui/notice.ts';
import { inWorker } from './workers/run.ts';

export interface Workspace {
  project: Project;
  autosave: Autosave;
  /** What the app that it was opened on is showing, if that is known. */
  shown?: State;
}

let restored: Workspace | undefined;

async function sendToServer(body: Bytes): Promise<void> {
  const response = await fetch('save-assets', { method: 'POST', body }).catch((cause) => {
    throw new InputError('The server did not answer. Is "npm start" still running?', { cause });
  });
  if (!response.ok) throw new InputError(await response.text());
}

const host: Host = {
  read: fetchFile,
  write: import.meta.env.CAN_SAVE ? sendToServer : undefined,
  loadGround: (terrain, read) => assembleGround(terrain, read, workerGroundDecoders),
  run: inWorker,
};

/** An app gets its own copy of the parts that are written in place to keep it up to date. */
const ownCopy = (level: Level): Level => ({ ...level, lighting: [...level.lighting] });

export function sceneOf({ document, read }: Project, plugins: Plugin[]): Scene {
  const { level, land } = document.state;
  return { level: ownCopy(level), ground: { field: { ...land.field }, splat: [...land.splat] }, read, plugins };
}

function downloadArchive(name: string, archive: Bytes): void {
  download(datedName(name, 'zip'), new Blob([archive], { type: 'application/zip' }));
}

export async function exportProject(project: Project): Promise<void> {
  downloadArchive(project.name, await project.exportArchive());
}

export async function discardEdits(discard: () => Promise<void>): Promise<void> {
  if (!confirm('Discard every unsaved edit to this level? This cannot be undone.')) return;
  await discard();
  location.reload();
}

async function exportDraft(name: string, { files, level }: Draft): Promise<void> {
  const all = new Map([...files, [levelPath(name), new TextEncoder().encode(level)]]);
  downloadArchive(name, await inWorker((jobs) => jobs.packArchive(all, 6)));
}

function adopt(project: Project): Workspace {
  restored = { project, autosave: new Autosave(project), shown: project.document.state };
  return restored;
}

/** Opens the project before the app, so that the app starts on the edited level and on maps that brushes can use. */
export async function editedScene(name: string, plugins: Plugin[], hasDraft: boolean): Promise<Scene> {
  const drafted = hasDraft && (await restoreDraft(name));
  if (drafted) return sceneOf(drafted.project, plugins);
  const { project, news } = await openProject(name, host);
  for (const line of news) showNotice(line, true);
  return sceneOf(adopt(project).project, plugins);
}

async function restoreDraft(name: string): Promise<Workspace | undefined> {
  let draft: Draft | undefined;
  try {
    draft = await readDraft(name);
    if (!draft) return undefined;
    const { project, news } = await openProject(name, host, draft);
    const { autosave } = adopt(project);
    showNotice(['Showing your unsaved edits.', ...news].join(' '), news.length > 0, {
      Export: () => exportProject(project),
      Discard: () => discardEdits(() => autosave.discard()),
    });
    return restored;
  } catch (error) {
    showNotice(`Your unsaved edits are not shown, and new ones will replace them. ${messageOf(error)}`, true, {
      Export: () => draft && exportDraft(name, draft),
      Discard: () => discardEdits(() => discardDraft(name)),
    });
    return undefined;
  }
}

/** `level` is what the page was opened on. */
export async function openWorkspace(app: App, level: Scene['level']): Promise<Workspace> {
  if (restored) return restored;
  if (typeof level !== 'string') throw new InputError('This level is made in code, so it has no file to edit.');
  const source = await host.read(levelPath(level));
  const isCurrent = sameJson(parseLevel(source), app.level);
  const shown = isCurrent
    ? { level: ownCopy(app.level), files: new Map(), land: createLand(app.ground, app.level.terrain) }
    : undefined;
  const project = shown ? new Project(level, host, source, shown) : (await openProject(level, host)).project;
  return { project, autosave: new Autosave(project), shown };
}
