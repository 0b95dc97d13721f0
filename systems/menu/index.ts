/** The pause menu, settings and photo mode. Only the keys and the automatic quality load with the page. */
import type { App } from '../../src/engine/app.ts';
import { useInput } from '../../src/engine/input.ts';
import { useSettings } from '../../src/engine/settings.ts';
import { applyQuality } from './quality.ts';
import { pauseFor, useSettingsRequests } from './requests.ts';

/** The pause menu, settings, photo mode and automatic quality. */
export function menu(app: App): void {
  if (!app.canvas) return;
  const [input, settings] = [useInput(app), useSettings(app)];
  input.define('photo', { label: 'Photo mode', controls: ['KeyP', 'Pad8'] });
  input.define('shutter', { label: 'Save photo', controls: ['Enter', 'Space', 'Pad0'], contexts: ['fly'] });
  applyQuality(app, app.canvas);
  let settingsOnTheirWay = false;
  useSettingsRequests(app).listen(async () => {
    // A double click must not open them twice.
    if (settingsOnTheirWay) return;
    settingsOnTheirWay = true;
    const { showSettings } = await app.assets.track(import('./settings-panel.ts'));
    settingsOnTheirWay = false;
    showSettings(app);
  });

  const markPage = (): void =>
    void document.documentElement.toggleAttribute('data-reduced-motion', settings.values.reducedMotion);
  markPage();
  settings.changed.listen(markPage);

  app.addSystem('input', 'menus', () => {
    if (input.context !== 'play') return;
    if (input.pressed('pause')) pauseFor(app, async () => (await import('./pause.ts')).showPause(app));
    else if (input.pressed('photo')) pauseFor(app, async () => (await import('./photo.ts')).takePhotos(app));
  });
}
