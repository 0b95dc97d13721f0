/** Brings files in, from a drop or a file dialog, as one step of the history. */
import { proxy } from 'comlink';
import { blameFile, InputError } from '../../core/errors.ts';
import { checkArchiveSize, MAX_ARCHIVE_FILES } from '../../core/formats/archive.ts';
import { type ImportFile, KINDS, type Kind } from '../../core/import/job.ts';
import type { Triple } from '../../core/math.ts';
import { toThousandths } from '../../core/math.ts';
import { element } from '../../platform/ui/dom.ts';
import type { Editor, Tool } from '../context.ts';
import { addButtons, addChoice, addNote } from '../ui/controls.ts';
import type { Task } from '../ui/status.ts';
import { spotInView } from '../viewport.ts';
import { inWorker } from '../workers/run.ts';
import { drawBadges } from './badges.ts';

export type Dropped = FileSystemEntry | File;

export interface ImportTool extends Tool {
  /** Models are put under the pixel given, or in the middle of the view. */
  take(items: Dropped[], x?: number, y?: number): Promise<void>;
}

const [GUESS, NEW_LAYER] = ['what it seems', 'a new layer'];

async function gather(items: Dropped[], found = new Map<string, File>()): Promise<Map<string, File>> {
  for (const item of items) {
    if (found.size >= MAX_ARCHIVE_FILES) throw new InputError(`That is more than ${MAX_ARCHIVE_FILES} files`);
    if (item instanceof File) found.set(item.webkitRelativePath || item.name, item);
    else if (item.name.startsWith('.')) continue;
    else if (item.isFile)
      found.set(
        item.fullPath.slice(1),
        await new Promise((take, fail) => (item as FileSystemFileEntry).file(take, fail)),
      );
    else {
      // A folder gives its entries a batch at a time.
      const reader = (item as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<Dropped[]> => new Promise((take, fail) => reader.readEntries(take, fail));
      for (let batch = await next(); batch.length > 0; batch = await next()) await gather(batch, found);
    }
  }
  return found;
}

async function readAll(items: Dropped[]): Promise<ImportFile[]> {
  const found = [...(await gather(items))];
  if (found.length === 0) throw new InputError('There are no files in that');
  let total = 0;
  for (const [path, { size }] of found) {
    total += size;
    await blameFile(path, () => checkArchiveSize(total));
  }
  return Promise.all(found.map(async ([path, file]) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

export function importTool(editor: Editor): ImportTool {
  const { project, document, status } = editor;
  const settings = { as: GUESS, layer: NEW_LAYER, player: false };
  let notes: string[] = [];

  async function importFiles(files: ImportFile[], position: Triple, { progress, signal }: Task): Promise<string> {
    const { as, layer, player } = settings;
    const options = {
      ...{ levelName: project.name, replace: true, position, player },
      as: as === GUESS ? undefined : (as as Kind),
      layer: as !== 'texture' || layer === NEW_LAYER ? undefined : layer,
    };
    const before = document.level;
    let summary = '';
    await project.rework(`Import ${files.length > 1 ? 'files' : files[0].path}`, async ({ level, read }) => {
      const plan = await inWorker(
        (jobs) => jobs.planImport(files, level, options, proxy(read), proxy(progress)),
        signal,
      );
      summary = plan.imports
        .map(({ source, kind }) => `Imported ${source} as a ${kind}.`)
        .slice(0, 4)
        .join('\n');
      notes = [
        ...plan.imports.flatMap(({ source, notes }) => notes.map((note) => `${source}: ${note}`)),
        ...plan.skipped.map((path) => `${path}: Skipped`),
      ];
      return { level: plan.level, files: new Map(plan.files.map(({ path, bytes }) => [path, bytes])) };
    });
    for (const kind of ['props', 'characters'] as const)
      if (document.level[kind].length > before[kind].length) editor.select({ kind, index: before[kind].length });
    return notes.length > 0
      ? `${summary}\nThe Import tool has ${notes.length > 1 ? 'notes' : 'a note'} on it.`
      : summary;
  }

  async function take(items: Dropped[], x?: number, y?: number): Promise<void> {
    if (status.blockers > 0) return status.say('Wait for what is under way, then try again.');
    const position = spotInView(editor, x, y).map(toThousandths) as Triple;
    await status.run('Importing', { blocks: true, cancels: true }, async (task) => {
      const files = await readAll(items);
      const [{ path, bytes }] = files;
      if (files.length > 1 || !/\.zip$/i.test(path)) return importFiles(files, position, task);
      await blameFile(path, () => project.importArchive(bytes, task.signal));
      return `Imported ${path}.`;
    });
    editor.changed.emit();
  }

  function choose(webkitdirectory: boolean): void {
    const input = element('input', { type: 'file', multiple: true, webkitdirectory });
    input.onchange = () => take([...(input.files ?? [])]);
    input.click();
  }

  const layers = (): string[] => document.level.terrain.layers.map(({ name }) => name);
  return {
    label: 'Import',
    icon: 'import',
    hint: 'Drop files on the window at any time, even in play. A model lands where you drop it.',
    take,
    shape: () => [layers(), settings.as, notes],
    options(_card, pane) {
      addNote(pane, 'Models (.glb, or a .gltf with its parts), heightmaps, splat maps, textures, or an exported zip.');
      addChoice(pane, 'Import as', [GUESS, ...KINDS], settings.as, (as) => {
        settings.as = as;
        editor.changed.emit();
      });
      if (settings.as === 'texture')
        addChoice(pane, 'On', [NEW_LAYER, ...layers()], settings.layer, (layer) => Object.assign(settings, { layer }));
      if (settings.as === 'character') pane.addBinding(settings, 'player', { label: 'Play as it' });
      else settings.player = false;
      addButtons(pane, { 'Choose files': () => choose(false), 'Choose a folder': () => choose(true) });
      for (const note of notes) addNote(pane, note);
    },
    press: () => undefined,
    draw: (pen, pointer) => drawBadges(editor, pen, pointer),
  };
}
