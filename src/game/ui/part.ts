/** A piece of the HUD. `refresh` runs every frame, so it must do nothing when nothing has changed. */
export interface Part {
  root: HTMLElement;
  refresh(): void;
}
