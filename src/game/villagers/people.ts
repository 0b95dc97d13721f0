/** Those who have names. Their rounds never take them behind a shut door, and the compass follows them. */
import { vec3 } from 'gl-matrix';
import { type App, Identity, Motes, positionOf, SPARKLES, setParent, spawnMotes } from 'highmeadow';
import { useConversation } from '../conversation.ts';
import { spawnCharacter } from '../crowd.ts';
import { BEDTIME, hourOf } from '../evening.ts';
import { tiltNear } from '../framing.ts';
import { useGoals } from '../goals.ts';
import { useNotices } from '../notices.ts';
import { type Place, usePlaces } from '../places.ts';
import { BELL_DETAILS, type Line, PEOPLE, type Person } from '../script.ts';
import { countBells, isFestival, isMissing, type Progress, useStory } from '../story.ts';
import { addUsable } from '../usable.ts';
import { topicOf } from './topics.ts';
import { addVillager, halt, isWalking, putAt, sendTo, TALKING_REACH } from './villager.ts';

const [, ALDER] = PEOPLE;
const RISING = 6;

/** Whether someone is worth seeking out. The story begins with Pip and Alder, but waits for neither. */
function hasNews(progress: Progress, person: Person): boolean {
  if (progress.met.includes(person.name) || person.onlyTips) return false;
  const hasBegun = countBells(progress, 'lost') < Object.keys(progress.bells).length;
  if (!person.bell) return !hasBegun;
  if (person === ALDER) return isMissing(progress, person.bell);
  return hasBegun && progress.bells[person.bell] === 'lost';
}

function linesOf(person: Person, progress: Progress): Line[] {
  if (isFestival(progress)) return person.festive;
  if (person.bell && person.thanks && !isMissing(progress, person.bell)) return person.thanks;
  return progress.met.includes(person.name) ? person.again : person.first;
}

/** The marker at which someone belongs. The village's own sit out the small hours at the inn. */
function spotAt(hour: number, person: Person): string {
  const { spot, round, onlyTips } = person;
  if (!onlyTips && (hour < RISING || hour >= BEDTIME)) return `inn-guest-${PEOPLE.indexOf(person) + 1}`;
  return round?.findLast(([from]) => from <= hour)?.[1] ?? spot;
}

function spawnPerson(app: App, person: Person): void {
  const [story, places, talk] = [useStory(app), usePlaces(app), useConversation(app)];
  const { progress, changed } = story;
  const usual = places.named(person.spot);
  const entity = spawnCharacter(app, usual.position, usual.yaw, person.model, person.dye);
  Identity.name[entity] = person.name;
  addVillager(app, entity);
  const isSmall = person.model === 'child';
  if (isSmall) tiltNear(app, usual.position, { radius: 6, height: 3, tilt: 0.14 });

  const overhead = vec3.add(vec3.create(), usual.position, [0, isSmall ? 1.5 : 1.95, 0]);
  const sparkle = spawnMotes(app, overhead, { ...SPARKLES, amount: 0, count: 3, size: 0.26, box: [0.04, 0.04, 0.04] });
  setParent(app.world, sparkle, entity);
  const isSought = (): boolean => hasNews(progress, person) || topicOf(app, person.name) !== undefined;
  const position = vec3.clone(usual.position);
  useGoals(app).add({ kind: 'person', label: person.name, position, isOpen: isSought });
  changed.listen(() => {
    Motes.amount[sparkle] = Number(isSought());
  });

  function remember(): void {
    if (!progress.met.includes(person.name)) progress.met.push(person.name);
    if (person.bell && progress.bells[person.bell] === 'lost') {
      progress.bells[person.bell] = 'heard';
      useNotices(app).banner.show(`${BELL_DETAILS[person.bell].place} is on your compass`);
    }
  }

  let heading: Place | undefined = usual;
  function use(): void {
    const topic = topicOf(app, person.name);
    Motes.amount[sparkle] = 0;
    if (isWalking(app, entity)) heading = undefined;
    halt(app, entity);
    talk.begin(entity, person.name, topic?.lines ?? linesOf(person, progress), () => {
      if (topic) progress.done.push(topic.id);
      else remember();
      topic?.onEnd?.();
      changed.emit();
    });
  }
  const label = `Talk to ${person.name}`;
  addUsable(app, entity, { reach: TALKING_REACH, label: () => label, use });

  if (story.phase === 'staged') return;
  let hasBegun = false;
  app.every(0.25, () => {
    if (story.phase === 'title' || entity === talk.speaker) return;
    const due = places.all.get(spotAt(hourOf(app), person)) ?? usual;
    if (due !== heading && hasBegun) sendTo(app, entity, due, isSmall ? 3.2 : 1.3);
    else if (due !== heading) putAt(app, entity, due);
    [heading, hasBegun] = [due, true];
    positionOf(position, entity);
  });
}

export function people(app: App): void {
  for (const person of PEOPLE) spawnPerson(app, person);
}
