/** Each favour's and secret's words. */
import type { Item } from '../items.ts';
import type { Line } from '../script.ts';

export interface FavourScript {
  /** What is saved of it begins with this. */
  id: string;
  title: string;
  color: string;
  /** What to do, in the list and on coming near. */
  task: string;
  /** The news that it is done, and how the ending tells of it, after "You". */
  news: string;
  deed: string;
  reward: Item;
  /** A secret has nobody to ask it, and gives its reward on the spot. */
  asker?: { name: string; asks: Line[]; thanks: Line[] };
}

export const SKITTLES: FavourScript = {
  id: 'skittles',
  title: 'Alder’s skittles',
  color: '#ff9a6b',
  task: 'Bowl all six skittles over, from the near end of the alley',
  news: 'Six down!',
  deed: 'floored the skittles',
  reward: 'rockets',
  asker: {
    name: 'Grandpa Alder',
    asks: [
      ['angry', 'That storm took five bells and half a roof, and left my skittles standing.'],
      ['thinking', 'They’ve been smug ever since. Somebody ought to have a word. With a ball.'],
    ],
    thanks: [
      ['laughing', 'All six! I heard it from here. Lovely noise.'],
      ['happy', 'For that I’ll fetch out my big rockets. They’ve been under the bed for forty years.'],
    ],
  },
};

export const WASHING: FavourScript = {
  id: 'washing',
  title: 'Osk’s washing',
  color: '#8fd0e8',
  task: 'Ride the raft down from the waterfall, and snatch the washing as you pass',
  news: 'That’s the last nightshirt',
  deed: 'saved the washing',
  reward: 'stroke',
  asker: {
    name: 'Osk',
    asks: [
      ['worried', 'Someone’s nightshirts are hung all down the river. Don’t know whose.'],
      ['thinking', 'Raft’s up by the waterfall. The one with ducks on is the good one. I’m told.'],
    ],
    thanks: [
      ['happy', 'I’ll see that he gets them. Whoever he is.'],
      ['thinking', 'You swim like a chair. Cup your hands. There. Had that from an otter.'],
    ],
  },
};

export const LAMB: FavourScript = {
  id: 'lamb',
  title: 'Wren’s lamb',
  color: '#ffb3c4',
  task: 'Pet Button, and lead her home to the square',
  news: 'Button is home',
  deed: 'led Button home',
  reward: 'friend',
  asker: {
    name: 'Wren',
    asks: [
      ['worried', 'I’ve counted again, and now I’m one short. It’s Button. It’s always Button.'],
      ['thinking', 'Try beyond the mill. She’ll follow anyone who pats her. That’s the trouble.'],
    ],
    thanks: [
      ['laughing', 'Button! You woolly disgrace!'],
      ['happy', 'She thinks you’re her mother now. I wouldn’t argue. She can stay up for the dance.'],
    ],
  },
};

export const CHEESE: FavourScript = {
  id: 'cheese',
  title: 'Marta’s cheese',
  color: '#ff7a66',
  task: 'Push the great cheese back to the square',
  news: 'The cheese is back at market',
  deed: 'rolled back the cheese',
  reward: 'sandwich',
  asker: {
    name: 'Marta',
    asks: [
      ['sad', 'The festival cheese has left. Three years I turned it, and not a word.'],
      ['thinking', 'It was last seen on the south road, doing about nine miles an hour.'],
    ],
    thanks: [
      ['surprised', 'Not a dent! Travel has matured it.'],
      ['laughing', 'Have the first slice. Careful, it’s lively.'],
    ],
  },
};

export const CRYSTAL: FavourScript = {
  id: 'crystal',
  title: 'Bram’s tall tale',
  color: '#58d4ff',
  task: 'Bring a crystal from the far end of the cave',
  news: 'You prise a crystal loose',
  deed: 'proved Bram right',
  reward: 'crystal',
  asker: {
    name: 'Bram',
    asks: [
      ['angry', 'There’s a cave under the cliffs, full of stones that shine. Nobody believes me.'],
      ['worried', 'I’d fetch one myself, but something in there dripped on me.'],
    ],
    thanks: [
      ['laughing', 'Ha! Twenty years I’ve been right, and now I can be unbearable.'],
      ['happy', 'I only need a chip to point at. Put the rest in your lantern.'],
    ],
  },
};

export const GARLANDS: FavourScript = {
  id: 'garlands',
  title: 'Pip’s garlands',
  color: '#9be07a',
  task: 'Glide through the garlands, from the shrine on the cliffs',
  news: 'The garlands are down',
  deed: 'threaded the garlands',
  reward: 'streamers',
  asker: {
    name: 'Pip',
    asks: [
      ['angry', 'I made six garlands, and the wind is playing with them. Look! Up there!'],
      ['thinking', 'I’ve shouted. Somebody will have to jump off the cliff. I’m not allowed.'],
    ],
    thanks: [
      ['surprised', 'I saw! You went through all of them! You only screamed a bit!'],
      ['happy', 'These are my best streamers. Now I’ll know which bird is you.'],
    ],
  },
};

export const FEATHERS: FavourScript = {
  id: 'feathers',
  title: 'Barley’s weathercock',
  color: '#ffd36b',
  task: 'Gather the golden feathers from the high places. Each makes a glide longer',
  news: 'That’s the whole tail',
  deed: 'found every feather',
  reward: 'tail',
  asker: {
    name: 'Barley',
    asks: [
      ['sad', 'The storm plucked my weathercock. He won’t come out. He’s embarrassed.'],
      ['thinking', 'Golden feathers, they are. They’ll have made for somewhere with a view.'],
    ],
    thanks: [
      ['surprised', 'Every one! But do you know, he’s come round to the bald look.'],
      ['laughing', 'Keep them. Fifty years they’ve pointed at the wind. Let them have a go in it.'],
    ],
  },
};

export const HOARD: FavourScript = {
  id: 'hoard',
  title: 'Under the waterfall',
  color: '#c3adff',
  task: 'Something glints under the waterfall',
  news: 'Ninety odd socks, and one good hat',
  deed: 'found the wind’s hoard',
  reward: 'hat',
};

export const FAIRY_RING: FavourScript = {
  id: 'fairy-ring',
  title: 'The fairy ring',
  color: '#e2f060',
  task: 'After dark, dance round the toadstools until all are alight',
  news: 'Somebody very small applauds',
  deed: 'danced with the fairies',
  reward: 'fireflies',
};
