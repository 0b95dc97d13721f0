/** Picking things up, throwing them and pushing them. */
import { hasComponent } from 'bitecs';
import { type App, Body, carry, NOBODY, release, resource, useInput, usePlayer, Walker, yawOf } from 'highmeadow';
import { turnWithCamera } from '../framing.ts';
import { useGestures } from '../player/gestures.ts';
import { useFlight } from '../player/gliding.ts';
import { addUsable } from '../usable.ts';

/** Metres a second. */
export interface Toss {
  label: string;
  ahead: number;
  up: number;
}

/** Seconds for which a push, or the aim, outlasts its cause: a ball rolls away in fits, and a mouse moves in them. */
const LINGERING = 0.4;

/** `item` is what the player carries. `hasPaddle` is for the raft to set. */
export const useHands = resource(() => ({ item: NOBODY, hasPaddle: false }));

const needsHands = (app: App): boolean => useFlight(app).isOn || Walker.swimming[usePlayer(app)] === 1;

export function makeThrowable(app: App, entity: number, name: string, toss: Toss): void {
  const [player, hands, gestures] = [usePlayer(app), useHands(app), useGestures(app)];
  const [pickUp, isInHand] = [`Pick up the ${name}`, (): boolean => hands.item === entity];
  function take(): void {
    carry(entity, player);
    hands.item = entity;
  }
  function hurl(): void {
    const [yaw, speed] = [yawOf(player), toss.ahead + Walker.groundSpeed[player] * 0.6];
    release(entity, [Math.sin(yaw) * speed, toss.up, Math.cos(yaw) * speed]);
    hands.item = NOBODY;
    gestures.hold(undefined);
    gestures.play('throw');
  }
  const canTake = (): boolean => Body.isSimulated[entity] === 1 && hands.item === NOBODY && !needsHands(app);
  const label = (): string => (isInHand() ? toss.label : canTake() ? pickUp : '');
  addUsable(app, entity, { reach: 2, label, use: () => (isInHand() ? hurl() : take()), isInHand });
}

export function handling(app: App): void {
  const [player, input, hands, gestures] = [usePlayer(app), useInput(app), useHands(app), useGestures(app)];
  const until = { pushing: 0, aiming: 0 };
  app.addSystem('update', 'things', ({ elapsed }) => {
    if (hands.item !== NOBODY && needsHands(app)) release(hands.item);
    if (hands.item !== NOBODY && Body.carrier[hands.item] !== player) hands.item = NOBODY;
    const wall = Walker.wall[player];
    if (Walker.grounded[player] && app.has(wall) && hasComponent(app.world, wall, Body))
      until.pushing = elapsed + LINGERING;
    if (input.look.x !== 0) until.aiming = elapsed + LINGERING;
    const isCarrying = hands.item !== NOBODY;
    gestures.hold(isCarrying ? 'carry' : hands.hasPaddle ? 'paddle' : elapsed < until.pushing ? 'push' : undefined);
  });
  app.addSystem('fixed', 'things', ({ elapsed }) => {
    if (hands.item !== NOBODY && elapsed < until.aiming) turnWithCamera(app);
  });
}
