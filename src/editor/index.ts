/**
 * The level editor.
 *
 *   tools, panels ─ edit ─▶ document ─▶ preview ─▶ the running app
 *                              ├─▶ draft (IndexedDB), when the hand rests
 *                              └─▶ project ─▶ Save, Export
 *
 * Each level has one session for as long as the page lasts, so its history survives play and changes of level.
 */

import { vec3 } from 'gl-matrix';
import type { App } from '../engine/app.ts';
import { useInput } from '../engine/input.ts';
import { type Page, pageOf } from '../engine/launch.ts';
import { levelChangeOf } from '../engine/levels.ts';
import { actionLabel } from '../platform/input/labels.ts';
import { beginTrial, isTrial } from '../platform/storage.ts';
import { useRenderer } from '../render/renderer.ts';
import { InputError, messageOf } from '../util/errors.ts';
import { createSignal } from '../util/signal.ts';
import { AssetBrowser } from './assets/browser.ts';
import { EditorCamera } from './camera.ts';
import type { Editor, Tool } from './context.ts';
import type { LevelDocument } from './document/document.ts';
import { splineFollower } from './document/follow-splines.ts';
import type { Project } from './document/project.ts';
import { itemsOf } from './drop-items.ts';
import { Hiding } from './hiding.ts';
import { LevelsDialog } from './levels/dialog.ts';
import { Baker } from './light/baker.ts';
import { showStaleLight } from './light/stale-marks.ts';
import { addTimeSlider } from './light/time-slider.ts';
import { outlinePainter } from './outline/painter.ts';
import { Outliner } from './outliner/outliner.ts';
import type { Overlay } from './overlay.ts';
import { bakePanel } from './panels/bake.ts';
import { entityPanel } from './panels/entity.ts';
import { facePanel } from './panels/face.ts';
import { grassPanel, groundPanel, modelPanel, skyPanel } from './panels/settings.ts';
import { Picker } from './picker.ts';
import { showTrialBar } from './play/trial-bar.ts';
import { afresh, type Pose, Preview, turnPageTo } from './preview.ts';
import { Selection, type SelectMode } from './selection.ts';
import { type Shortcut, shortcutFor, usualShortcuts } from './shortcuts.ts';
import { brushTools } from './tools/brushes.ts';
import type { Dropped } from './tools/dropped.ts';
import { holeTool } from './tools/hole.ts';
import { type ImportTool, importTool } from './tools/import.ts';
import { placeTool } from './tools/place.ts';
import { scatterTool } from './tools/scatter.ts';
import { selectTool } from './tools/select-tool.ts';
import { splineTool } from './tools/spline.ts';
import { askWhichSide } from './ui/conflicts.ts';
import { Layout } from './ui/layout.ts';
import { showNotice } from './ui/notice.ts';
import { type Commands, Shell } from './ui/shell.ts';
import { Status } from './ui/status.ts';
import { spotInView, Viewport } from './viewport.ts';
import { Rescue } from './way-out.ts';
import {
  discardEdits,
  editedScene,
  exportProject,
  openedWorkspaces,
  openWorkspace,
  type Workspace,
} from './workspace.ts';

const PANELS = [entityPanel, skyPanel, groundPanel, grassPanel, modelPanel, facePanel];

/** If the player has walked less than this many metres, the editor's camera stays where it was left. */
const STROLL = 3;

export class Session implements Editor {
  readonly project: Project;
  readonly document: LevelDocument;
  readonly camera = new EditorCamera();
  readonly status = new Status();
  readonly changed = createSignal();
  readonly drawing = createSignal<Overlay>();
  readonly left = createSignal();
  readonly layout = new Layout();
  readonly shortcuts: Shortcut[] = [];
  readonly picker: Picker = new Picker(this);
  private readonly rescue = new Rescue(this, (text) => showNotice(text, false));
  readonly importer: ImportTool;
  readonly preview: Preview;
  private readonly baker: Baker;
  private readonly shell: Shell;
  private readonly viewport: Viewport;
  private readonly commands: Commands;
  private readonly chosen = new Selection();
  private hasLooked = false;
  private leftPlayer: Pose | undefined;
  private startOnEntering: unknown;

  constructor(
    app: App,
    private readonly page: Page,
    workspace: Workspace,
  ) {
    const { project, autosave } = workspace;
    [this.project, this.document] = [project, project.document];
    this.preview = new Preview(app, page, workspace);
    this.commands = this.createCommands(workspace);
    this.importer = importTool(this);
    this.baker = new Baker(project, () => this.whenIdle());
    const placer = placeTool(this);
    const tools = [
      selectTool(this),
      placer,
      ...brushTools(this),
      holeTool(this),
      scatterTool(this),
      splineTool(this),
      this.importer,
    ];
    const keys = ['forward', 'left', 'back', 'right', 'sink', 'rise'].map((name) => actionLabel(useInput(app), name));
    const panels = [...PANELS.map((panel) => panel(this)), bakePanel(this, this.baker)];
    this.shell = new Shell(this, autosave, tools, panels, this.commands, keys.slice(0, 4).join(' '));
    this.shortcuts.unshift(...usualShortcuts(this, this.shell, this.commands, keys));
    this.viewport = new Viewport(this, () => (this.picker.request ? this.picker.tool : this.shell.tool));
    new Outliner(this);
    this.shell.root.prepend(this.viewport.canvas);

    new LevelsDialog(this);
    new AssetBrowser(this, placer);
    addTimeSlider(this);
    showStaleLight(this, this.baker);

    const followSplines = splineFollower(this.document);
    const settle = (): unknown => this.viewport.isDragging || this.status.attempt(followSplines);
    // A press edits before it is known to be a drag.
    this.document.edited.listen(() => queueMicrotask(settle));
    this.viewport.released.listen(settle);

    this.preview.attached.listen((next) => this.addSystems(next));
    this.preview.reopening.listen((work) =>
      this.status.run('Updating the picture', {}, async () => {
        await work.catch((cause) => {
          throw new InputError(`The level cannot be shown. Undo to go back. ${messageOf(cause)}`, { cause });
        });
        this.changed.emit();
      }),
    );
    this.preview.left.listen(() => {
      this.leftPlayer = undefined;
      this.hide();
    });
    // An edited level is no longer the one that the player's saves are of.
    this.document.changed.listen(() => this.preview.isEditing && !isTrial() && beginTrial());
    this.document.changed.listen(() => this.status.forgetRefusal());
    this.document.changed.listen(() => this.changed.emit());
    project.saved.listen(() => this.changed.emit());
    // While the app is being reopened, a drop would make the browser leave the page for the file.
    for (const type of ['dragover', 'drop']) this.shell.root.addEventListener(type, (event) => event.preventDefault());
    addEventListener('drop', (event) => this.holdDrop(event), { capture: true });
    addEventListener('keydown', (event) => this.pressKey(event), { capture: true });
  }

  get app(): App {
    return this.preview.app;
  }

  get tool(): Tool {
    return this.shell.tool;
  }

  get selected(): readonly string[] {
    return this.chosen.within(this.document.level);
  }

  get selection(): string | undefined {
    return this.selected.at(-1);
  }

  select(ids: string | readonly string[] | undefined, mode: SelectMode = 'replace'): void {
    this.chosen.choose(this.document.level, typeof ids === 'string' ? [ids] : (ids ?? []), mode);
    if (this.selected.length > 0) this.shell.showSelection();
    this.changed.emit();
  }

  async whenIdle(): Promise<void> {
    while (this.viewport.isDragging || this.status.blockers > 0)
      await new Promise((resolve) => setTimeout(resolve, 100));
  }

  enter(): void {
    const { preview, leftPlayer } = this;
    if (preview.isEditing) return;
    if (!this.hasLooked || !isTrial()) {
      const { position, yaw } = preview.player;
      if (!leftPlayer || vec3.distance(position, leftPlayer.position) > STROLL)
        this.camera.lookAt(vec3.add([0, 0, 0], position, [0, 2, 0]), 16, yaw, 0.45);
    }
    this.hasLooked = true;
    trial?.ended.abort();
    trial = undefined;
    this.startOnEntering ??= this.document.level.start;
    preview.edit();
    this.shell.show();
    this.baker.check();
  }

  async openLevel(name: string): Promise<Editor> {
    const { page } = this;
    const scene = await editedScene(name, page.scene.plugins);
    // It has none once it has been renamed.
    const canReturn = (await openedWorkspaces()).some(({ project }) => project === this.project);
    let next: Session | undefined;
    async function enter(app: App): Promise<void> {
      next = await openEditor(app);
    }
    if (!isTrial()) beginTrial();
    turnPageTo(page, name, scene);
    const url = new URL(location.href);
    url.search = `${new URLSearchParams({ ...Object.fromEntries(window.app.options), edit: '' })}`.replace(
      /\bedit=(?=&|$)/,
      'edit',
    );
    history.replaceState(history.state, '', url);
    const failure = await page.reopen({ ...scene, plugins: [afresh, ...scene.plugins, enter] }).catch(messageOf);
    if (next) return next;
    showNotice(`"${name}" cannot be opened. ${failure ?? ''}`, true);
    return canReturn && name !== this.project.name ? this.openLevel(this.project.name) : this;
  }

  private hide(): void {
    this.shell.hide();
    this.left.emit();
  }

  /** With no edit and no `pose`, a game that was under way goes on. Anything else is a trial. */
  private async leave(pose?: Pose): Promise<void> {
    const hasNewStart = this.document.level.start !== this.startOnEntering;
    if (pose && !isTrial()) beginTrial();
    this.hide();
    if (isTrial()) {
      trial = { session: this, ended: new AbortController() };
      showTrialBar(() => openEditor(window.app), trial.ended.signal);
    }
    await this.preview.play(pose ?? (hasNewStart ? this.preview.startPose : undefined));
    this.leftPlayer = this.preview.player;
  }

  private addSystems(app: App): void {
    const { preview, camera, viewport } = this;
    app.addSystem('update', 'editor', ({ realDelta }) => preview.isEditing && viewport.update(realDelta));
    const hiding = new Hiding(app);
    // Before the game's step, and after a drag.
    for (const stage of ['input', 'update'] as const)
      app.addSystem(stage, 'editor', () => hiding.update(preview.isEditing));
    app.addSystem('input', 'editor', () => this.rescue.update(app, preview.isEditing));
    const outlined = (): readonly string[] => (preview.isEditing ? this.selected : []);
    useRenderer(app).addPainter('outline', (gpu) => outlinePainter(gpu, app, camera, outlined), { linear: true });
    app.addSystem('late', 'editor', ({ realDelta }) => preview.isEditing && camera.fly(app, realDelta));
    app.addSystem('render', 'editor', () => preview.isEditing && viewport.draw());
  }

  /** The app hears drops, and there may be none while it is being reopened. So they wait for the next. */
  private async holdDrop(event: DragEvent): Promise<void> {
    if (!this.preview.isReopening || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const items = itemsOf(event.dataTransfer);
    await this.preview.isRunning();
    await dropFiles(this.app, items, event.x, event.y);
  }

  /** Keys are heard even when a problem has stopped the app, so that it can be undone. */
  private pressKey(event: KeyboardEvent): void {
    if (!(this.preview.isCurrent || trial?.session === this) || document.querySelector('dialog[open]')) return;
    const enter: Partial<Shortcut> | undefined =
      event.code === 'F2' ? { run: () => (trial ? openEditor(window.app) : this.enter()) } : undefined;
    const { run, repeats, whileTyping } = (this.preview.isEditing ? shortcutFor(event, this.shortcuts) : enter) ?? {};
    if (!run) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (this.status.blockers > 0 || (event.repeat && !repeats)) return;
    this.viewport.release();
    // A field that is being typed in gives up its value first.
    if (whileTyping && document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    this.status.attempt(run);
  }

  private createCommands({ project, autosave }: Workspace): Commands {
    const { status, document, camera } = this;
    const travel = (way: 'undo' | 'redo', done: string) => (): void => {
      const label = document.labels[way];
      document[way]();
      status.say(label ? `${done}: ${label}` : `Nothing to ${way}`);
    };
    const save = async (): Promise<string> => {
      await autosave.catchUp();
      if (!(await this.preview.isRunning()))
        throw new InputError(
          'Not saved, since the level does not run as it is. Undo to go back, or Export to keep it.',
        );
      const paths = await project.save(askWhichSide).catch((cause) => {
        throw new InputError(`Not saved, but nothing is lost. ${messageOf(cause)}`, { cause });
      });
      return paths.length > 0
        ? `Saved ${paths.length > 4 ? `${paths.length} files` : paths.join(', ')}`
        : 'Nothing to save';
    };
    return {
      undo: travel('undo', 'Undone'),
      redo: travel('redo', 'Redone'),
      export: () => status.run('Exporting', { blocks: true }, () => exportProject(project)),
      discard: () => status.run('Discarding', {}, () => discardEdits(() => autosave.discard())),
      save: () =>
        project.host.write
          ? status.run('Saving', { blocks: true }, save)
          : status.say('Your edits are kept in this browser. Export them to put them on the site.'),
      play: () => this.leave(),
      playHere: () => this.leave({ position: spotInView(this), yaw: Math.atan2(camera.forward[0], camera.forward[2]) }),
    };
  }
}

const sessions = new WeakMap<Workspace, Session>();
let hasOpened = false;
/** While a level is being tried. */
let trial: { session: Session; ended: AbortController } | undefined;

/** Opens the level that the page is on, or the one that is being tried. Resolves to nothing if it cannot, which the page is then told. */
export async function openEditor(app: App): Promise<Session | undefined> {
  if (trial) {
    const { session } = trial;
    const leaving = levelChangeOf(app);
    if (leaving) await leaving;
    session.enter();
    return session;
  }
  const page = pageOf(app) as Page;
  const { scene } = page;
  hasOpened = true;
  try {
    const { workspace, state } = await openWorkspace(app, scene.level);
    if (page.scene !== scene) return undefined;
    const session = sessions.get(workspace) ?? new Session(app, page, workspace);
    sessions.set(workspace, session);
    if (!session.preview.isCurrent) session.preview.start(app, state);
    session.enter();
    return session;
  } catch (error) {
    return void showNotice(`The editor cannot open. ${messageOf(error)}`, true);
  }
}

export async function dropFiles(app: App, items: Dropped[], x: number, y: number): Promise<void> {
  await (await openEditor(app))?.importer.take(items, x, y);
}

/** For `?edit`, which must not bring the editor back each time that the app is reopened. */
export async function openEditorOnce(app: App): Promise<void> {
  if (!hasOpened) await openEditor(app);
}
