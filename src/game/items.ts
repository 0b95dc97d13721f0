/** What the player can come to own, besides bells. */
import { type App, CUES, useSounds } from 'highmeadow';
import { useNotices } from './notices.ts';
import { useGestures } from './player/gestures.ts';
import { type Progress, useStory } from './story.ts';

export const ITEMS = {
  glider: { news: 'You found a glider', advice: 'Leap from somewhere high. Where petals rise, so will you' },
  rockets: { news: 'Alder’s big rockets', advice: 'Great golden rockets burst over the festival' },
  stroke: { news: 'The otter stroke', advice: 'You swim nearly twice as fast' },
  friend: { news: 'A friend for life', advice: 'Button lives in the square. Pet her, and she will come for a walk' },
  sandwich: { news: 'A lively sandwich', advice: 'You jump half as high again' },
  crystal: { news: 'A crystal lantern', advice: 'Your lantern shines blue, and twice as far' },
  streamers: { news: 'Pip’s streamers', advice: 'Your glider leaves a trail' },
  tail: { news: 'The weathercock’s tail', advice: 'Your glider flies faster, as well as further' },
  hat: { news: 'A good hat', advice: 'The wind says that you may keep the hat' },
  fireflies: { news: 'Fireflies', advice: 'Some fireflies have decided to come with you' },
};
export type Item = keyof typeof ITEMS;

export const owns = (progress: Progress, item: Item): boolean => progress.items.includes(item);

export function give(app: App, item: Item): void {
  const [story, notices] = [useStory(app), useNotices(app)];
  story.progress.items.push(item);
  notices.banner.show(ITEMS[item].news);
  notices.advice.show(ITEMS[item].advice, 6);
  useSounds(app).play(CUES.pickup, { volume: 0.6 });
  useGestures(app).play('cheer');
  story.changed.emit();
}
