/** A talk in close-up. The villager's face and hands follow the lines; ui/speech.ts shows the words. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  Character,
  createHit,
  playGesture,
  positionOf,
  resource,
  type Shot,
  say,
  setExpression,
  Transform,
  useCharacterModels,
  useColliders,
  useInput,
  useLighting,
  usePlayer,
  useShots,
} from 'highmeadow';
import { bearingTo } from './places.ts';
import { LETTERS_PER_SECOND, type Line } from './script.ts';

const NO_SPEAKER = -1;
/** The camera stands so many metres from the face, and radians to one side of the player. */
const DISTANCE = 1.7;
const ANGLES = [0.55, -0.55, 0.9, -0.9, 0];
const EYE_LEVEL = 0.82;

function eyesOf(app: App, out: vec3, entity: number): vec3 {
  const height = useCharacterModels(app)(Character.model[entity] as string).value?.height ?? 1.5;
  positionOf(out, entity)[1] += height * EYE_LEVEL * Transform.scale[entity * 3 + 1];
  return out;
}

export function perform(speaker: number, [mood, text]: Line): void {
  setExpression(speaker, mood);
  say(speaker, text, LETTERS_PER_SECOND);
  playGesture(speaker, 'talk', { time: (text.length % 4) * 0.5, fade: 0.4 });
}

function closeUp(app: App, speaker: number): Shot {
  const face = eyesOf(app, vec3.create(), speaker);
  const toPlayer = bearingTo(speaker, positionOf(vec3.create(), usePlayer(app)));
  const sides = ANGLES.map((angle) => vec3.fromValues(Math.sin(toPlayer + angle), 0, Math.cos(toPlayer + angle)));
  // Of the two best sides, the sunnier comes first.
  const { sunDirection } = useLighting(app);
  if (vec3.dot(sides[1], sunDirection) > vec3.dot(sides[0], sunDirection)) [sides[0], sides[1]] = [sides[1], sides[0]];
  const side = sides.find((way) => !useColliders(app).sphereCast(createHit(), face, way, DISTANCE, 0.2)) ?? sides[0];
  // Aimed at the chin, so that the face is above the words.
  return { eye: vec3.scaleAndAdd(side, face, side, DISTANCE), target: [face[0], face[1] - 0.12, face[2]], fov: 36 };
}

export const useConversation = resource((app) => {
  const input = useInput(app);
  let lines: Line[] = [];
  let finish = (): void => {};
  let openedAt = 0;

  const talk = {
    speaker: NO_SPEAKER,
    name: '',
    text: '',
    /** How many letters of the text have been said. */
    spoken: 0,
    /** Set by a click or a tap anywhere, which goes on as the keys do. */
    clicked: false,

    begin(speaker: number, name: string, script: Line[], onEnd?: () => void): void {
      const giveBack = useShots(app).take(closeUp(app, speaker), 0.7);
      Object.assign(talk, { speaker, name, text: '', spoken: 0, clicked: false });
      [lines, openedAt] = [[...script], app.time.frame];
      finish = () => {
        setExpression(speaker, 'happy', 0.5);
        playGesture(speaker, undefined);
        Object.assign(talk, { speaker: NO_SPEAKER, text: '' });
        giveBack(0.7);
        onEnd?.();
      };
      advance();
    },

    /** Skips what is left of the talk, if there is one. */
    end(): void {
      if (talk.speaker === NO_SPEAKER) return;
      say(talk.speaker, undefined);
      finish();
    },
  };

  /** Shows the rest of the line or, if it is all there, goes on to the next. */
  function advance(): void {
    say(talk.speaker, undefined);
    if (talk.spoken < talk.text.length) talk.spoken = talk.text.length;
    else if (lines.length === 0) finish();
    else {
      perform(talk.speaker, lines[0]);
      Object.assign(talk, { text: (lines.shift() as Line)[1], spoken: 0 });
    }
  }

  app.addSystem('update', 'villagers', ({ delta, frame }) => {
    if (talk.speaker === NO_SPEAKER || frame === openedAt) return;
    talk.spoken = Math.min(talk.text.length, talk.spoken + delta * LETTERS_PER_SECOND);
    if (talk.clicked || input.pressed('interact') || input.pressed('jump')) advance();
    talk.clicked = false;
  });
  return talk;
});
