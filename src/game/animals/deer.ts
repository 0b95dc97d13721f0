/** Deer freeze and watch the player. They bound away from one who runs, and get used to one who walks. */
import { type App, resource, useInput, useSettings } from 'highmeadow';
import { useNotices } from '../notices.ts';
import { distanceTo } from '../places.ts';
import { type Animal, call, setMood, useAnimals } from './animal.ts';
import { idle, runFrom } from './moving.ts';
import { useVisitor } from './visitor.ts';

/** Metres at which it freezes, bolts from a runner, looks up though it is tame, and bolts from anyone. */
const [NOTICING, BOLTING, WARY, TOUCHING] = [30, 17, 5, 1.4];
/** Seconds for which it watches a quiet player before it grazes on. */
const PATIENCE = 6;
const BOUND = 7.5;

const useLesson = resource(() => ({ isGiven: false }));

function bolt(app: App, deer: Animal): void {
  const [{ random }, { advice }, lesson] = [useAnimals(app), useNotices(app), useLesson(app)];
  call(app, deer, 0.8);
  for (const each of deer.herd) {
    each.isTame = false;
    setMood(each, 'fleeing', 4 + random());
  }
  if (lesson.isGiven || advice.text) return;
  lesson.isGiven = true;
  const hasWalkKey = useInput(app).device === 'keyboard' && useSettings(app).values.alwaysRun;
  advice.show(`Deer stay for those who walk slowly${hasWalkKey ? '. Hold {pace}' : ''}`, 5);
}

export function behaveAsDeer(app: App, deer: Animal): void {
  const { eyes, isHurrying } = useVisitor(app);
  const distance = distanceTo(deer.entity, eyes);
  if (isHurrying || distance > NOTICING) deer.isTame = false;
  if (deer.mood === 'fleeing' && deer.moodLeft > 0) runFrom(app, deer, eyes, BOUND);
  else if (distance < (isHurrying ? BOLTING : TOUCHING)) bolt(app, deer);
  else if (distance > (deer.isTame ? WARY : NOTICING)) idle(app, deer, 'graze', 7);
  else if (deer.mood !== 'watching' || isHurrying) setMood(deer, 'watching', PATIENCE);
  else if (deer.moodLeft <= 0) deer.isTame = true;
}
