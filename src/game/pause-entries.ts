/** What the game adds to the pause menu. */
import {
  type App,
  Follow,
  pauseFor,
  placeWalker,
  RADIANS_PER_DEGREE,
  useCamera,
  usePauseEntries,
  usePlayer,
} from 'highmeadow';
import { useConversation } from './conversation.ts';
import { showJournal } from './favours/journal.ts';
import { useSaves } from './saves.ts';
import { useStory } from './story.ts';

export function pauseEntries(app: App): void {
  const story = useStory(app);
  /** A building that arrives late, or that was put down in the editor, can shut the player in. */
  function backToStart(): void {
    useConversation(app).end();
    story.airborne = false;
    const { position, yaw } = app.level.start;
    Follow.yaw[useCamera(app)] = yaw * RADIANS_PER_DEGREE;
    placeWalker(usePlayer(app), position, yaw * RADIANS_PER_DEGREE);
  }
  function backToTitle(): void {
    useSaves(app).save();
    location.reload();
  }
  const isShown = (): boolean => story.phase === 'play';
  usePauseEntries(app).unshift({ label: 'Favours', run: () => pauseFor(app, () => showJournal(app)), isShown });
  usePauseEntries(app).push(
    { label: 'Stuck? Back to the start', run: backToStart, isShown },
    { label: 'Back to the title', run: backToTitle },
  );
}
