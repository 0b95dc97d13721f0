/** Small holy places: by the road, on the cliff and on the islet. */

import { lathe } from '../../shared/shapes.ts';
import { type Build, spread } from '../kit/build.ts';
import { facade } from '../kit/facade.ts';
import { bench } from '../kit/furniture.ts';
import { block, boulder, footprint } from '../kit/masonry.ts';
import { pitchedRoof } from '../kit/roof.ts';
import { beam, bentBeam, boards, bowed, post } from '../kit/timber.ts';
import { bracket, bunting, bush, climber, flowerBox, hollyhocks, hook, lantern, picture } from '../kit/trimmings.ts';
import { COLORS } from '../palette.ts';

function cairn(b: Build, stones: number): void {
  let y = -0.15;
  for (let i = 0; i < stones; i++) {
    const size = 0.95 * 0.76 ** i;
    boulder(b.at(b.jitter(0.04), y, b.jitter(0.04), b.jitter(90)), [size, size * 0.5, size * 0.85], COLORS.stone, 0.42);
    y += size * 0.48;
  }
}

/** A whitewashed pillar with a lamp in its niche. */
export function waysideShrine(b: Build): void {
  boulder(b.at(0, -1, 0), [2.3, 1.2, 2.1], COLORS.stone);
  for (const y of [0.2, 0.65]) block(b.at(0, y, 0), [1.5 - y * 0.3, 0.46, 1.3 - y * 0.3], COLORS.stone);
  const niche = b.at(0, 1.1, 0);
  boards(niche, [-0.75, 0, -0.62], [0.75, 0.1, 0.62], COLORS.oak);
  const top = pitchedRoof(niche.at(0, 1.35, 0), 1.2, 1, { color: COLORS.terracotta, rise: 0.8, overhang: [0.5, 0.45] });
  for (const [x, , z] of footprint(1.15, 0.95, 0)) beam(niche, [x, 0, z], [x, 1.38, z], 0.14);
  for (const yaw of [0, 180]) {
    const back = {
      width: 1.15,
      height: 2.4,
      finish: 'plaster',
      color: yaw ? COLORS.cream : COLORS.indigo,
      bays: '.',
    } as const;
    facade(
      niche.at(0, 0, -0.42).outward(yaw, 0.04),
      { ...back, top: (x) => top(x) + 1.35 },
      { paint: COLORS.red, flowers: 'roses' },
    );
  }
  picture(niche.at(0, 0.62, -0.35), 'bell', [0.8, 0.8]);
  lantern(niche.at(0, 1.75, 0.3).scaled(0.8), { intensity: 2 });
  beam(niche, [0, 1.7, 0.3], [0, 2.15, 0.3], 0.03, COLORS.iron, false);
  flowerBox(niche.at(0, 0.02, 0.6), 1.1, 'geraniums');
  hollyhocks(b.at(-1.3, 0, 0.2));
  bush(b.at(1.3, 0, 0.5), 0.55, 'marigolds');
  cairn(b.at(1.9, -0.1, -0.5), 4);
}

/** An open pavilion strung with flags. */
export function cliffShrine(b: Build): void {
  boulder(b.at(0, -0.8, 0), [6.4, 1, 6.4], COLORS.stone, 0.14);
  boulder(b.at(0, 0, 0), [4.8, 0.42, 4.8], COLORS.dressed, 0.1);
  const height = 4;
  for (const yaw of [0, 90, 180, 270]) {
    const side = b.outward(yaw, 1.6);
    block(side.at(1.6, 0.4, 0), [0.55, 0.35, 0.55], COLORS.stone, ['-y']);
    beam(side, [1.6, 0.7, 0], [1.58, height - 0.05, -0.02], 0.27, COLORS.red, false);
    beam(side, [-1.6, height - 0.25, 0], [1.6, height - 0.25, 0], 0.22, COLORS.red);
    for (const x of [-1, 1])
      bentBeam(
        side,
        bowed([x * 1.55, height - 1, 0], [x * 0.75, height - 0.2, 0], [x * 0.1, 0.1, 0]),
        0.13,
        COLORS.gold,
        false,
      );
  }
  pitchedRoof(b.at(0, height, 0, 90), 3.2, 3.6, {
    color: COLORS.slate,
    rise: 1.9,
    hip: 1,
    flare: 0.75,
    overhang: [1, 1],
  });
  beam(b, [-1.6, height - 0.3, 0], [1.6, height - 0.3, 0], 0.2);
  b.add(lathe(4, [0.02, 2.55], [0.02, height - 0.3]), 'wood', COLORS.red, 100);
  hook(b.at(0, 2.3, 0), 'bell-cliff');
  for (const x of spread(2, 11)) {
    post(b, x * 2, -1, 3, 0.14, COLORS.driftwood);
    bunting(b, [Math.sign(x) * 1.6, height - 0.2, 0], [x * 2, 2.9, -1], 0.4);
    cairn(b.at(x * 1.5, 0, -2.6), 5);
    lantern(b.at(Math.sign(x) * 1.9, height - 0.25, 1.6), { intensity: 4 });
  }
  bench(b.at(0, 0.42, -1.5), COLORS.oak);
}

/** A mooring post on the islet, where the storm leaves a bell. */
export function isletPost(b: Build): void {
  bentBeam(b, bowed([0, -0.4, 0], [0, 2.5, 0.15], [0, 0, -0.12]), 0.22, COLORS.driftwood);
  bracket(b.at(0, 2.25, 0.1), 1.2, 0.14, COLORS.driftwood);
  hook(b.at(0, 1.9, 1.1), 'bell-lake');
  climber(b.scaled(0.6), 2.2, 'roses');
  cairn(b.at(0.9, 0, -0.4), 4);
}
