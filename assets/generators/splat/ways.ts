/** The ground that feet have worn or hands have paved. */

import type { Surface } from '../terrain/grid.ts';
import { curveThrough, nearestOn, type Point } from '../terrain/lines.ts';
import { PATH_WIDTH, PATHS } from '../terrain/paths.ts';
import { type Area, paved, trodden } from '../village/streets.ts';

const REACH = 12;

interface Strip {
  points: readonly Point[];
  width: number;
}

/** Metres outside the nearest of `areas`, negative within. Exact up to `REACH`. */
function outside(areas: Strip[]): Surface {
  const finders = areas.map(({ points, width }) => nearestOn(points, width / 2 + REACH));
  return (x, z) => {
    let least = REACH;
    for (let i = 0; i < areas.length; i++) least = Math.min(least, finders[i](x, z).distance - areas[i].width / 2);
    return least;
  };
}

const curved = ({ points, width }: Area): Strip => ({ points: curveThrough(points), width });

export const outsidePaving = outside(paved.map(curved));
export const outsidePaths = outside([
  ...trodden.map(curved),
  ...Object.values(PATHS).map(({ line }) => ({ points: line, width: PATH_WIDTH })),
]);
