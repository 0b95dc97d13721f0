import { createInput } from '../platform/input/bindings.ts';
import { connectDevices } from '../platform/input/devices.ts';
import type { Input } from '../platform/input/input.ts';
import { resource } from './app.ts';
import { useSettings } from './settings.ts';

/** Radians a second, and wheel notches a second, with a stick pushed all the way or a key held. */
const TURN_SPEED = 2.7;
const TILT_SPEED = 1.6;
const ZOOM_SPEED = 8;

/** Squaring gives a stick fine aim near its centre. */
const eased = (tilt: number): number => tilt * Math.abs(tilt);

/** The named actions. Call it before adding the systems that read them. In Node, a test drives them. */
export const useInput = resource((app): Input => {
  const input = createInput();
  const { values, changed } = useSettings(app);
  input.setBindings(values.bindings);
  changed.listen(() => input.setBindings(values.bindings));
  const pollDevices = app.canvas && connectDevices(input, app.canvas, app.signal);

  app.addSystem('input', 'input', ({ realDelta, paused }) => {
    pollDevices?.();
    input.turn(
      eased(input.axis('lookLeft', 'lookRight')) * TURN_SPEED * realDelta,
      eased(input.axis('lookUp', 'lookDown')) * TILT_SPEED * realDelta,
      input.axis('zoomIn', 'zoomOut') * ZOOM_SPEED * realDelta,
    );
    // No step runs while paused, and presses must not pile up for the first one after.
    if (paused) input.beginStep();
    input.beginFrame();
    input.look.x *= values.sensitivity;
    input.look.y *= values.invertY ? -values.sensitivity : values.sensitivity;
  });
  app.addSystem('fixed', 'input', () => input.beginStep());
  app.addSystem('update', 'input', () => input.endSteps());
  return input;
});
