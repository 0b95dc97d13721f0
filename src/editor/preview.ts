/** The app under the editor: paused, kept like the document, reopened when it must be, and lent back for play. */
import { Follow } from '../../components/follow.ts';
import { readVector } from '../../components/store.ts';
import { Transform, yawOf } from '../../components/transform.ts';
import { placeWalker } from '../../components/walker.ts';
import { useColliders } from '../../systems/collision/colliders.ts';
import { usePlayer } from '../../systems/player/player.ts';
import type { App } from '../engine/app.ts';
import { useInput } from '../engine/input.ts';
import type { Page, Scene } from '../engine/launch.ts';
import { forgetKept } from '../engine/levels.ts';
import type { Level } from '../level/level.ts';
import { placeEntities } from '../level/place.ts';
import { RADIANS_PER_DEGREE, type Triple } from '../math/scalar.ts';
import { beginTrial, isTrial } from '../platform/storage.ts';
import { useCamera } from '../render/camera.ts';
import { useLighting } from '../render/lighting.ts';
import { sameJson } from '../util/same.ts';
import { createSignal } from '../util/signal.ts';
import type { State } from './document/document.ts';
import { LiveSync } from './live-sync.ts';
import { sceneOf, type Workspace } from './workspace.ts';

export interface Pose {
  position: Triple;
  yaw: number;
}

/** What an app that takes another's place carries on with. The light is a state's name, or hours on the clock. */
interface Moment extends Pose {
  light: string | number;
}

/** Goes first among the plugins of an app that must know nothing of earlier play. */
export function afresh(app: App): void {
  beginTrial();
  forgetKept(app);
}

/** Has the page take itself to be on this level, as `goToLevel` would. */
export function turnPageTo(page: Page, name: string, scene: Scene): void {
  const { options } = window.app;
  for (const option of ['view', 'eye', 'target', 'lighting']) options.delete(option);
  options.set('level', name);
  Object.assign(page, { scene }).levelChanged.emit();
}

/** Lets a few quick edits share one reopening. */
const REOPEN_MILLISECONDS = 150;

/** Those that game code may have looked up or set up: all but scenery. */
function gameEntities(level: Level): unknown[] {
  return placeEntities(level)
    .filter(({ name, components }) => name || Object.keys(components).some((key) => key !== 'Prop' && key !== 'Light'))
    .map(({ id, name, placement, components }) => [id, name, placement, components]);
}

export class Preview {
  /** An app has been taken over: add the editor's systems to it. */
  readonly attached = createSignal<App>();
  /** A reopening has started. */
  readonly reopening = createSignal<Promise<void>>();
  /** The page has gone to another level. */
  readonly left = createSignal();
  isEditing = false;
  private liveSync: LiveSync | undefined;
  /** What the app started from. Game code may read its entities only then. */
  private opened: State | undefined;
  isReopening = false;
  /** The page's scene when this was taken up. It has another after a change of level. */
  private scene: Scene | undefined;
  private reopened: Promise<void> = Promise.resolve();
  /** From the start of a trial, until the app has been opened again as it was then. */
  private beforeTrial: Moment | undefined;
  private hasTrialEnded = false;
  private giveBack: (() => void) | undefined;

  constructor(
    public app: App,
    private readonly page: Page,
    private readonly workspace: Workspace,
  ) {
    workspace.project.document.changed.listen(() => this.follow());
  }

  get isCurrent(): boolean {
    return this.scene === this.page.scene;
  }

  get player(): Pose {
    const player = usePlayer(this.app);
    return { position: readVector<Triple>([0, 0, 0], Transform.position, player), yaw: yawOf(player) };
  }

  /** Takes up the page's app, which shows `shown` if that is known. */
  start(app: App, shown: State | undefined): void {
    this.scene = this.page.scene;
    [this.beforeTrial, this.hasTrialEnded] = [undefined, false];
    this.attach(app, shown);
  }

  /** Whether the app runs on the document as it is now. */
  async isRunning(): Promise<boolean> {
    while (this.isReopening) await this.reopened;
    return !this.page.stopped;
  }

  /** After a trial the level starts again, even if play has gone on to another. */
  edit(): void {
    this.isEditing = true;
    this.hasTrialEnded = this.beforeTrial !== undefined;
    if (this.scene && !this.isCurrent) turnPageTo(this.page, this.workspace.project.name, this.scene);
    this.follow();
  }

  /** Gives the controls back, with the player at `pose` or else where they were, but never buried. */
  async play(pose?: Pose): Promise<void> {
    const { level } = this.workspace.project.document;
    this.isEditing = false;
    if (this.isReopening) await this.isRunning();
    if (this.opened && !sameJson(gameEntities(level), gameEntities(this.opened.level))) await this.reopen();
    if (this.isEditing || this.app.signal.aborted) return;
    if (isTrial()) this.beforeTrial = this.moment;
    this.giveBack?.();
    this.giveBack = undefined;
    const { position, yaw } = pose ?? this.player;
    const [x, y, z] = position;
    placeWalker(usePlayer(this.app), [x, Math.max(y, useColliders(this.app).terrainUnder(position)), z], yaw);
    if (pose) Follow.yaw[useCamera(this.app)] = yaw;
  }

  get startPose(): Pose {
    const { position, yaw } = this.workspace.project.document.level.start;
    return { position, yaw: yaw * RADIANS_PER_DEGREE };
  }

  private get moment(): Moment {
    const { weights, clockShare, time } = useLighting(this.app);
    const state = this.app.level.lighting[weights.indexOf(Math.max(...weights))];
    return { ...this.player, light: clockShare > 0.5 ? time : state.name };
  }

  private attach(app: App, shown: State | undefined): void {
    const input = useInput(app);
    this.app = app;
    this.opened = shown;
    this.giveBack = undefined;
    this.liveSync = shown && new LiveSync(app, this.workspace.project, shown);
    // Checked each frame, since the game may open a title or a dialogue at any time.
    app.addSystem('input', 'editor', () => {
      if (!this.isEditing || input.context === 'editor') return;
      this.giveBack?.();
      const [leave, wasPaused] = [input.enter('editor'), app.time.paused];
      app.time.paused = true;
      this.giveBack = () => {
        leave();
        app.time.paused = wasPaused;
      };
    });
    app.onDispose(() => {
      if (this.isCurrent) return;
      this.isEditing = false;
      this.left.emit();
    });
    this.keepSceneryMoving(app);
    this.attached.emit(app);
  }

  /** The game is paused, but wind and water should be seen to move: the clock runs on for drawing alone. */
  private keepSceneryMoving(app: App): void {
    let [played, edited] = [0, 0];
    app.addSystem('late', 'editor', (time) => {
      played = time.elapsed;
      edited = this.isEditing ? edited + time.realDelta : 0;
      time.elapsed += edited;
    });
    app.addSystem('render', 'editor', (time) => {
      time.elapsed = played;
    });
  }

  /** A bake that ends during play waits for the editor to open again. */
  private follow(): void {
    if (!this.isEditing) return;
    if (!this.isReopening && (this.hasTrialEnded || this.page.stopped || !this.liveSync?.update())) this.reopen();
  }

  private async reopen(): Promise<void> {
    if (this.isReopening) return;
    this.isReopening = true;
    const { project } = this.workspace;
    let [state, groundVersions] = [project.document.state, ''];
    const versions = (): string => `${project.document.state.ground.grids.map(({ version }) => version)}`;
    const work = (async (): Promise<void> => {
      await new Promise((resolve) => setTimeout(resolve, REOPEN_MILLISECONDS));
      if (!this.isCurrent) return;
      const first = this.hasTrialEnded ? [afresh] : [];
      const { position, yaw, light } = this.beforeTrial ?? this.moment;
      [this.beforeTrial, this.hasTrialEnded] = [undefined, false];
      [state, groundVersions] = [project.document.state, versions()];
      const attach = (app: App): void => {
        placeWalker(usePlayer(app), position, yaw);
        if (typeof light === 'number' || app.level.lighting.some(({ name }) => name === light))
          useLighting(app).fadeTo(light);
        // The ground's bounds were measured before any stroke that came while the plugins were set up.
        const { columns, rows } = app.ground.field;
        if (versions() !== groundVersions)
          app.ground.stored.heightsChanged.emit({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 });
        this.attach(app, state);
      };
      await this.page.reopen(sceneOf(project, [...first, ...this.page.scene.plugins, attach]));
    })();
    this.reopening.emit(work);
    this.reopened = work
      .catch(() => {})
      .then(() => {
        this.isReopening = false;
        if (state !== project.document.state || this.hasTrialEnded) this.follow();
      });
    await this.reopened;
  }
}
