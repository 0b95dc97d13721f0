import type { App } from 'highmeadow';
import { neighbours } from './neighbours.ts';
import { people } from './people.ts';
import { bumping, reactions } from './reactions.ts';

export function villagers(app: App): void {
  people(app);
  neighbours(app);
  reactions(app);
  bumping(app);
}
