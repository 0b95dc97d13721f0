import { expect, onTestFinished, test, vi } from 'vitest';
import { createInput } from '../../../src/platform/input/bindings.ts';
import { connectDevices } from '../../../src/platform/input/devices.ts';
import { PAD_PRESS } from '../../../src/platform/input/gamepad.ts';
import { actionLabel } from '../../../src/platform/input/labels.ts';

function connected() {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const [input, lifetime] = [createInput(), new AbortController()];
  const poll = connectDevices(input, canvas, lifetime.signal);
  onTestFinished(() => {
    lifetime.abort();
    canvas.remove();
    vi.restoreAllMocks();
  });
  const frame = () => {
    poll();
    input.beginFrame();
  };
  const pointer = (type, init = {}, target: Element = canvas) =>
    target.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: 'mouse', buttons: 1, ...init }));
  return { canvas, input, frame, pointer };
}

const keyDown = (code, init = {}, target: Element = document.body) =>
  target.dispatchEvent(new KeyboardEvent('keydown', { code, bubbles: true, cancelable: true, ...init }));

test.each([
  ['z', 'Z'],
  ['ц', 'Ц'],
])('the key in the place of W goes forward when it types "%s", and is labelled so', (key, label) => {
  const { input } = connected();
  keyDown('KeyW', { key });
  expect([input.held('forward'), actionLabel(input, 'forward')]).toEqual([true, label]);
});

test('labels come from the keyboard map before any key is pressed', async () => {
  vi.spyOn(navigator.keyboard, 'getLayoutMap').mockResolvedValue(new Map([['KeyA', 'q']]));
  const { input } = connected();
  await expect.poll(() => actionLabel(input, 'left')).toBe('Q');
});

test('losing the focus lets go of held keys', () => {
  const { input } = connected();
  keyDown('KeyW');
  dispatchEvent(new Event('blur'));
  expect(input.held('forward')).toBe(false);
});

test("typing in a field and the browser's shortcuts are left alone", () => {
  const { input, canvas } = connected();
  const field = canvas.appendChild(document.createElement('input'));
  expect([keyDown('KeyS', {}, field), keyDown('KeyS', { ctrlKey: true }), input.held('back')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('a refused pointer lock is caught, dragging still looks, and the next click asks again', async () => {
  const { canvas, input, frame, pointer } = connected();
  let requests = 0;
  // Not a spy, which would itself handle the rejection.
  canvas.requestPointerLock = () => Promise.reject(new DOMException(`Refusal ${++requests}`, 'SecurityError'));
  pointer('pointerdown');
  pointer('pointermove', { movementX: 100 });
  pointer('pointermove', { movementX: 3000 });
  frame();
  expect(input.look.x).toBeCloseTo(0.24);
  pointer('pointermove', { movementX: 100, buttons: 0 });
  frame();
  expect(input.look.x).toBe(0);
  pointer('pointerdown');
  await new Promise((resolve) => setTimeout(resolve));
  expect(requests).toBe(2);
});

test('losing the lock to Esc pauses once, even if the key is reported too', () => {
  const { input, frame } = connected();
  document.dispatchEvent(new Event('pointerlockchange'));
  keyDown('Escape');
  const pauses = [0, 1].map(() => {
    frame();
    return input.pressed('pause');
  });
  expect(pauses).toEqual([true, false]);
});

test('a button of a pad is announced once, so that sound can start without a key or a click', () => {
  const pad = { axes: [0, 1], buttons: [{ value: 0 }] };
  vi.spyOn(navigator, 'getGamepads').mockReturnValue([pad]);
  vi.spyOn(document, 'hasFocus').mockReturnValue(true);
  const [{ frame }, heard] = [connected(), vi.fn()];
  addEventListener(PAD_PRESS, heard);
  for (const value of [0, 1, 1, 0]) {
    pad.buttons[0].value = value;
    frame();
  }
  expect(heard).toHaveBeenCalledOnce();
});

test('three fingers steer, look and jump at once', async () => {
  const { input, frame, pointer } = connected();
  const touch = (type, pointerId, clientX, clientY, target?) =>
    pointer(type, { pointerType: 'touch', pointerId, clientX, clientY }, target);
  touch('pointerdown', 9, 0, 0);
  await expect.poll(() => document.querySelector('.touch')).toBeTruthy();
  frame();
  touch('pointerdown', 1, 50, 140);
  touch('pointermove', 1, 50, 10);
  touch('pointerdown', 2, 250, 100);
  touch('pointermove', 2, 290, 100);
  touch('pointerdown', 3, 0, 0, document.querySelector('[data-action=jump]'));
  frame();
  expect([input.value('forward'), input.look.x > 0, input.pressed('jump')]).toEqual([1, true, true]);
  touch('pointercancel', 1, 0, 0);
  touch('pointerup', 3, 0, 0);
  expect([input.value('forward'), input.held('jump')]).toEqual([0, false]);
});
