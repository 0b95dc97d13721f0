/** Who is who, and what they say. */

import { type BellName, CAST } from './cast.ts';

/** From the lowest note to the highest, as they hang. */
export const BELL_DETAILS: Record<BellName, { title: string; place: string; color: string }> = {
  lake: { title: 'Old Drowsy', place: 'The lake', color: '#8fd0e8' },
  meadow: { title: 'Skip', place: 'The high meadow', color: '#ffb3c4' },
  mill: { title: 'Dusty', place: 'The mill', color: '#ffd36b' },
  cliff: { title: 'Holler', place: 'The cliff path', color: '#ff9a6b' },
  ruin: { title: 'Little Echo', place: 'The ruin', color: '#c3adff' },
};

type Mood = 'happy' | 'laughing' | 'sad' | 'worried' | 'angry' | 'surprised' | 'thinking';
export type Line = readonly [mood: Mood, text: string];

export interface Person {
  name: string;
  model: string;
  /** The colour of their clothes, if not the model's own. */
  dye?: string;
  /** The marker at which they stand. */
  spot: string;
  /** The marker that they go to from each hour on. Before the first, they are at their spot. */
  round?: [hour: number, marker: string][];
  /** The bell that they care about. Their first words put it on the compass. */
  bell?: BellName;
  /** They live out by their bell, so the compass does not lead to them. */
  onlyTips?: boolean;
  first: Line[];
  again: Line[];
  /** Once their bell is found, and at the festival. */
  thanks?: Line[];
  festive: Line[];
}

export const PEOPLE: Person[] = [
  {
    name: 'Pip',
    ...CAST.child,
    round: [[15, 'spot-play']],
    first: [
      ['surprised', 'A traveller! Did you see the storm? It took our bells! All five!'],
      ['sad', 'The festival is tonight, and you can’t dance without bells. I’ve tried.'],
      ['happy', 'You’ve got long legs. Go and see Grandpa Alder, down in the square!'],
    ],
    again: [['thinking', 'I’m the lookout. If a bell goes past, I shall shout at it.']],
    festive: [['laughing', 'I’m allowed up until the moon! Watch me spin!']],
  },
  {
    name: 'Grandpa Alder',
    ...CAST.elder,
    round: [
      [12, 'inn-guest-2'],
      [14.5, 'spot-elder'],
    ],
    bell: 'lake',
    first: [
      ['sad', 'Eighty years I’ve woken to those bells. Today I had to ask the cockerel.'],
      ['thinking', 'I did dream of Old Drowsy, humming out on the lake. Or that was my snoring.'],
      ['happy', 'The others have heard things too, so ask round the square.'],
      ['laughing', 'And if you’re lost, whistle. The wind is very sorry, and wants to help.'],
    ],
    again: [['happy', 'West, past the jetty. Bring whatever you find to the hooks in the square.']],
    thanks: [['happy', 'Old Drowsy, and hardly damp! Every bell you bring takes ten years off me.']],
    festive: [
      ['happy', 'Listen to them. Just as they sounded when I was small.'],
      ['laughing', 'Stay as long as you like, bell-finder. Now mind out, I’m going to twirl.'],
    ],
  },
  {
    name: 'Wren',
    ...CAST.merchant,
    dye: '#78b088',
    round: [
      [9, 'spot-well'],
      [12, 'spot-merchant'],
    ],
    bell: 'meadow',
    first: [
      ['thinking', 'I counted my sheep this morning and had one too many. It was shiny.'],
      ['surprised', 'That’s Skip! It’s bounding round the high meadow, over the bridge and up.'],
      ['laughing', 'Chase it like a lamb: cut the corners, and let it tire first.'],
    ],
    again: [['happy', 'North over the bridge, then climb to the lone tree.']],
    thanks: [['laughing', 'You caught it! The flock will be sorry. They’d made it their leader.']],
    festive: [['happy', 'The sheep can hear this from the meadow. They pretend not to like it.']],
  },
  {
    name: 'Tansy',
    ...CAST.weaver,
    round: [
      [12, 'spot-hall'],
      [15, 'spot-weaver'],
    ],
    dye: '#b080d0',
    bell: 'mill',
    first: [
      ['angry', 'Dong, all night long. I’ve woven three mistakes and a hole.'],
      ['thinking', 'It’s Dusty, up at the mill across the bridge. Right at the very top.'],
      ['happy', 'Fetch it down and I’ll name a scarf after you.'],
    ],
    again: [['thinking', 'Over the bridge and bear left. It’s the big thing with sails.']],
    thanks: [['laughing', 'The scarf is begun! It’s long, and it wanders about. Very like you.']],
    festive: [['happy', 'I wove every one of these banners. Don’t look closely at the blue one.']],
  },
  {
    name: 'Bram',
    ...CAST.inn,
    round: [
      [9, 'spot-chalet'],
      [11.5, 'spot-inn'],
    ],
    dye: '#d86048',
    bell: 'cliff',
    first: [
      ['worried', 'Holler is at the shrine on the east cliffs. I went up for it myself.'],
      ['surprised', 'I came down a good deal faster. My hat got home before I did.'],
      ['thinking', 'When the wind draws breath, duck in by a big rock. Then run.'],
    ],
    again: [['worried', 'The east lane, then the ledge. Rock to rock, remember.']],
    thanks: [['laughing', 'All the way up! There’s a seat by my fire for you, for life.']],
    festive: [['laughing', 'Two hundred guests, and I own eleven mugs!']],
  },
  {
    name: 'Marta',
    ...CAST.baker,
    round: [
      [9, 'spot-smith'],
      [10.5, 'spot-farmer'],
      [12, 'spot-baker'],
    ],
    bell: 'ruin',
    first: [
      ['worried', 'Two hundred festival buns, and no festival. Are you at all hungry?'],
      ['surprised', 'I was picking berries by the old ruin, down south, and the stones sang!'],
      ['happy', 'That’ll be Little Echo. It never comes down until somebody sings back.'],
    ],
    again: [['thinking', 'South, up the hill. Listen first, then answer.']],
    thanks: [['laughing', 'Oh, you clever thing! Have a bun. Have nine.']],
    festive: [['surprised', 'They’ve eaten every bun. I’ve never been so happy, or so tired.']],
  },
  {
    name: 'Osk',
    ...CAST.fisher,
    bell: 'lake',
    onlyTips: true,
    first: [
      ['thinking', 'Bell’s on the islet. Fish won’t bite. They’re all listening.'],
      ['worried', 'The stones have come loose. Trust the ones that sparkle. Hurry over the rest.'],
    ],
    again: [['thinking', 'Far stones duck in turn. Wait for the wave, then follow it.']],
    thanks: [['happy', 'Good. Now I can go back to catching nothing in peace.']],
    festive: [['happy', 'Hear it fine from here. My foot’s tapping. Don’t tell anyone.']],
  },
  {
    name: 'Barley',
    ...CAST.miller,
    dye: '#8fb0e0',
    bell: 'mill',
    onlyTips: true,
    first: [
      ['sad', 'My mill’s asleep, with a bell on its nose. And my knees won’t do stairs.'],
      ['happy', 'Pull the lever in the loft, and the sails will bring it round. Then jump!'],
    ],
    again: [['thinking', 'The stair winds up the outside. The lever has a red knob.']],
    thanks: [['laughing', 'Hear her creak! Flour by supper!']],
    festive: [['happy', 'Best seat in the valley, this. Look at all those lanterns.']],
  },
];

/** Tansy, of the glider. */
export const AWNING: Line[] = [
  ['surprised', 'That’s my best awning! The storm had it off the wall, canes and all.'],
  ['laughing', 'It flies? Then keep it. Look for petals going straight up: that air will lift you.'],
];

/** What everyone else has to say. */
export const GOSSIP: Line[] = [
  ['thinking', 'Whatever the wind steals, it takes toward the waterfall. I’ve lost nine socks.'],
  ['thinking', 'It’s so quiet without the bells. I can hear my own knees.'],
  ['happy', 'I’ve practised my dance all year. It’s mostly elbows.'],
  ['surprised', 'There’s a goat on our roof. We don’t own a goat.'],
  ['happy', 'They say the wind runs at the heels of anyone who carries a bell.'],
  ['laughing', 'My cousins are coming from over the pass. All hundred and eighty.'],
  ['thinking', 'Have you been inside the inn? It’s the best fire in the valley.'],
];
export const CHEERS: Line[] = [
  ['laughing', 'It’s the bell-finder! Dance with us!'],
  ['thinking', 'They say there’s another dance tonight, in the deep forest. A much smaller one.'],
  ['happy', 'Best festival ever. I say so every year, but this year it’s true.'],
];

export const LETTERS_PER_SECOND = 26;
