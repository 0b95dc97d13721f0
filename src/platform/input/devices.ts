import { listenToGamepads } from './gamepad.ts';
import type { Input } from './input.ts';
import { listenToKeyboard } from './keyboard.ts';
import { listenToMouse } from './mouse.ts';

/** Feeds `input` from the page until `signal` aborts. Call the result once a frame. */
export function connectDevices(input: Input, canvas: HTMLElement, signal: AbortSignal): () => void {
  listenToKeyboard(input, signal);
  const polls = [listenToMouse(input, canvas, signal), listenToGamepads(input, signal)];

  let hasTouchControls = false;
  const useTouch = (): void => {
    input.device = 'touch';
    if (hasTouchControls) return;
    hasTouchControls = true;
    import('./touch.ts').then(({ listenToTouch }) => {
      if (!signal.aborted) polls.push(listenToTouch(input, canvas, signal));
    });
  };
  const notePointer = ({ pointerType }: PointerEvent): void => {
    if (pointerType === 'touch') useTouch();
    else input.device = 'keyboard';
  };
  if (matchMedia('(pointer: coarse)').matches) useTouch();
  addEventListener('pointerdown', notePointer, { signal, capture: true });

  return () => {
    for (let i = 0; i < polls.length; i++) polls[i]();
  };
}
