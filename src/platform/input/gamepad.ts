import type { Input } from './input.ts';

const DEAD_ZONE = 0.18;
const BUTTONS = Array.from({ length: 17 }, (_, i) => `Pad${i}`);
const HALF_AXES = Array.from({ length: 8 }, (_, i) => `Axis${i >> 1}${i & 1 ? '+' : '-'}`);
const CONTROLS = [...BUTTONS, ...HALF_AXES];

/** Sent to the window when a button goes down. Browsers have no such event, though some count the press as a gesture. */
export const PAD_PRESS = 'gamepadpress';

type Pad = Pick<Gamepad, 'axes' | 'buttons'>;

/** Returns a function that reports what has changed on the pads it is given. Any of them may steer. */
export function createPadReader(input: Input, onPress?: () => void): (pads: readonly (Pad | null)[]) => void {
  const now = new Float32Array(CONTROLS.length);
  const before = new Float32Array(CONTROLS.length);
  return (pads) => {
    now.fill(0);
    for (let index = 0; index < pads.length; index++) {
      const pad = pads[index];
      if (!pad) continue;
      for (let i = 0; i < BUTTONS.length; i++) now[i] = Math.max(now[i], pad.buttons[i]?.value ?? 0);
      for (let axis = 0; axis < Math.min(4, pad.axes.length); axis++) {
        // The dead zone is round, so that a stick's direction is kept near its centre.
        const tilt = Math.sqrt(pad.axes[axis] ** 2 + (pad.axes[axis ^ 1] ?? 0) ** 2);
        if (tilt <= DEAD_ZONE) continue;
        const value = (pad.axes[axis] / tilt) * Math.min(1, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE));
        const at = BUTTONS.length + axis * 2 + Number(value > 0);
        now[at] = Math.max(now[at], Math.abs(value));
      }
    }
    for (let i = 0; i < CONTROLS.length; i++) {
      if (now[i] === before[i]) continue;
      input.setControl(CONTROLS[i], now[i]);
      if (i < BUTTONS.length && before[i] === 0) onPress?.();
    }
    before.set(now);
  };
}

/** Returns a function to call each frame. `getGamepads` allocates, so it is left alone until a pad appears. */
export function listenToGamepads(input: Input, signal: AbortSignal): () => void {
  const read = createPadReader(input, () => dispatchEvent(new Event(PAD_PRESS)));
  // A pad that appeared while the level was loading is not announced again.
  let seen = navigator.getGamepads?.().some(Boolean);
  const notice = (): void => {
    seen = true;
  };
  addEventListener('gamepadconnected', notice, { signal });
  return () => {
    if (seen) read(document.hasFocus() ? navigator.getGamepads() : []);
  };
}
