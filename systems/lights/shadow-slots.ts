/**
 * Shares the few shadow maps out among the lights that matter most. A light keeps its slot until another matters clearly
 * more. Then its shadows fade out, and the other's fade in. A light that has only just come into view needs no fade.
 */

import { ints } from '../../components/growing.ts';
import { Light } from '../../components/light.ts';
import type { VisibleLight, VisibleLights } from './visible.ts';

/** How many times as much a light must matter, to take another's slot. */
const HYSTERESIS = 1.5;
const FADE_SECONDS = 0.35;
const FREE = -1;

export interface ShadowSlot {
  /** Its holder, or -1. */
  entity: number;
  /** The holder, if it is in view. */
  light: VisibleLight | undefined;
  /** From 0 to 1. */
  strength: number;
}

export class ShadowSlots {
  readonly slots: ShadowSlot[];
  /** The lights that deserve a slot, best first, and their scores. */
  private readonly chosen: VisibleLight[] = [];
  private readonly scores: number[] = [];
  /** By entity, the last frame in which it was in view. */
  private readonly seenAt = ints();
  private frame = 1;

  constructor(count: number) {
    this.slots = Array.from({ length: count }, () => ({ entity: FREE, light: undefined, strength: 0 }));
  }

  update(visible: VisibleLights, seconds: number): void {
    const { slots, chosen, seenAt } = this;
    const count = this.choose(visible);
    const step = seconds / FADE_SECONDS;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      if (!slot.light) continue;
      const rank = chosen.indexOf(slot.light);
      const isChosen = rank >= 0 && rank < count;
      slot.strength = Math.min(slot.strength + (isChosen ? step : -step), 1);
      if (isChosen || slot.strength > 0) continue;
      slot.light = undefined;
      slot.entity = FREE;
    }
    for (let i = 0; i < count; i++) {
      const light = chosen[i];
      const slot = this.slotOf(light.entity) ?? this.spareSlot();
      if (!slot || slot.light) continue;
      slot.entity = light.entity;
      slot.light = light;
      slot.strength = seenAt[light.entity] === this.frame ? 0 : 1;
    }
    for (let i = 0; i < slots.length; i++) {
      const { entity, light } = slots[i];
      if (light && seenAt[entity] !== this.frame) slots[i].strength = 1;
    }
    this.frame++;
    for (let i = 0; i < visible.count; i++) seenAt[visible.list[i].entity] = this.frame;
  }

  /** Finds each slot's light, lists the best by insertion, and returns how many there are. */
  private choose({ list, count }: VisibleLights): number {
    const { slots, chosen, scores } = this;
    for (let i = 0; i < slots.length; i++) slots[i].light = undefined;
    let size = 0;
    for (let i = 0; i < count; i++) {
      const light = list[i];
      if (!Light.shadows[light.entity]) continue;
      const slot = this.slotOf(light.entity);
      if (slot) slot.light = light;
      const score = light.importance * (slot ? HYSTERESIS : 1);
      let at = size;
      for (; at > 0 && scores[at - 1] < score; at--) {
        chosen[at] = chosen[at - 1];
        scores[at] = scores[at - 1];
      }
      chosen[at] = light;
      scores[at] = score;
      size = Math.min(size + 1, slots.length);
    }
    return size;
  }

  private slotOf(entity: number): ShadowSlot | undefined {
    const { slots } = this;
    for (let i = 0; i < slots.length; i++) if (slots[i].entity === entity) return slots[i];
    return undefined;
  }

  /** A light that is out of view keeps its slot, and so its maps, while another is free. */
  private spareSlot(): ShadowSlot | undefined {
    const { slots } = this;
    let spare = this.slotOf(FREE);
    for (let i = 0; i < slots.length && !spare; i++) if (!slots[i].light) spare = slots[i];
    return spare;
  }
}
