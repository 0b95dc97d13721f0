/** The favours in words, for the pause menu and the ending. */
import type { App } from 'highmeadow';
import { useCards } from '../cards.ts';
import { ITEMS, owns } from '../items.ts';
import { type Progress, useStory } from '../story.ts';
import type { CardRow } from '../ui/card.ts';
import { type Favour, useFavours } from './favour.ts';

function rowOf(favour: Favour, progress: Progress): CardRow {
  const { title, task, reward, asker, color } = favour.script;
  if (owns(progress, reward)) return { title, text: ITEMS[reward].advice, color, isTicked: true };
  if (favour.isDone()) return { title, text: `Tell ${asker?.name}`, color };
  const steps = favour.spots.length;
  return { title: steps > 1 ? `${title}, ${favour.countDone()} of ${steps}` : title, text: task, color };
}

/** Resolves when it is closed. */
export function showJournal(app: App): Promise<void> {
  const [cards, all] = [useCards(app), useFavours(app)];
  const known = all.filter((favour) => favour.isKnown());
  return new Promise((resolve) => {
    const close = (): void => resolve(cards.show());
    cards.show({
      look: 'list',
      heading: 'Favours',
      text: `${all.filter((favour) => favour.isDone()).length} of ${all.length} done`,
      rows: known.map((favour) => rowOf(favour, useStory(app).progress)),
      note: known.length < all.length ? 'To find more, ask about, or make for a glimmer.' : undefined,
      choices: [{ label: 'Back to the valley', run: close }],
      onBack: close,
    });
  });
}

/** A sentence or two on what has been done, and what is left. */
export function tellDeeds(app: App): string {
  const all = useFavours(app);
  const deeds = all.filter((favour) => favour.isDone()).map(({ script }) => script.deed);
  const told = deeds.length > 0 ? `You also ${new Intl.ListFormat('en-GB').format(deeds)}. ` : '';
  const left = all.length - deeds.length;
  return told + (left > 0 ? `${left} ${left > 1 ? 'favours and secrets are' : 'more is'} still out there. ` : '');
}
