/** The houses. Each exported function is a model of the same name. */
import { box, faceted, lathe, sweep } from '../../shared/shapes.ts';
import type { Pair } from '../../shared/vectors.ts';
import type { Build } from '../kit/build.ts';
import { facade, type Livery } from '../kit/facade.ts';
import { barrel, bench, crate, pumpkin, sack, wheel, woodpile } from '../kit/furniture.ts';
import { balcony, crooked, dormer, FLOOR, house, porch } from '../kit/house.ts';
import { chimney } from '../kit/masonry.ts';
import { leanTo, roundRoof, spire } from '../kit/roof.ts';
import { beam, post } from '../kit/timber.ts';
import { banner, bush, climber, flowerPot, hangingSign, hollyhocks, wallLantern } from '../kit/trimmings.ts';
import { COLORS } from '../palette.ts';

const {
  cream,
  ochre,
  rose,
  sage,
  mist,
  stone,
  oak,
  pine,
  terracotta,
  russet,
  slate,
  thatch,
  red,
  indigo,
  teal,
  green,
} = COLORS;

/** Tall and narrow, each floor overhanging the last. */
export function weaver(ground: Build): void {
  const b = crooked(ground, 1);
  const livery: Livery = { paint: indigo, flowers: 'marigolds' };
  const eaves = house(b, {
    ...livery,
    width: 5.8,
    depth: 7,
    storeys: [
      { height: 3, finish: 'stone', color: stone, bays: ['sd', '.o', '.o', 'o.'] },
      { height: 2.6, finish: 'frame', color: ochre, jetty: 0.4, bays: ['www', '>w.<', '>o<', '>.w<'] },
      { height: 2.5, finish: 'frame', color: ochre, jetty: 0.35, bays: ['wxw', '>o<', '>.<', '>o<'] },
    ],
    roof: { rise: 5, color: slate, gable: { finish: 'frame', color: ochre, bays: '>.w.<' } },
  });
  chimney(eaves.at(-1.7, 5.2, -1.5), 4);
  hangingSign(b.at(-2.75, 3.05, 3.5), 'spool');
  wallLantern(b.at(2.7, 2.75, 3.5));
  climber(b.outward(90, 2.9).at(-2.2, 0, 0), 2.6, 'ivy');
  flowerPot(ground.at(0.1, 0, 4.2));
  ground.at(1.2, 0, 5.6).mark('spot-weaver');
}

/** Brick below, with a great oven chimney and a shop window under a pent roof. */
export function bakery(ground: Build): void {
  const b = crooked(ground, -0.8);
  const livery: Livery = { paint: teal, flowers: 'roses' };
  const eaves = house(b, {
    ...livery,
    width: 7.6,
    depth: 7,
    storeys: [
      { height: 3.2, finish: 'brick', color: terracotta, bays: ['sds', 'o.', '.o.', '.o'] },
      { height: 2.6, finish: 'frame', color: cream, jetty: 0.35, bays: ['wxxw', '>..<', '>oo<', '>ww<'] },
    ],
    roof: { rise: 4.6, hip: 0.3, color: russet, gable: { finish: 'frame', color: cream, bays: '>.ww.<' } },
  });
  chimney(b.at(4.2, 10.2, -1).scaled([1.2, 1, 1.5]), 10.6, 'brick');
  dormer(eaves.outward(-90, 3.5, 0.55), cream, { color: russet }, livery);
  leanTo(b.at(0, 3.95, 3.85), 3, 1.3, 0.7, { color: russet });
  hangingSign(b.at(-3.6, 3.2, 3.5), 'pretzel');
  wallLantern(b.at(3.6, 2.85, 3.5));
  banner(b.at(0, 6, 4.1), 'blueBanner', 0.75);
  for (const x of [2.2, 2.8]) sack(ground.at(x, 0, 4.5));
  barrel(ground.at(-4.6, 0, 2.6));
  ground.at(-1.1, 0, 6.6).mark('spot-baker');
}

/** Broad and low-pitched, with timber above whitewash and a balcony the width of the house. */
export function chalet(ground: Build): void {
  const b = crooked(ground, 0.4);
  const livery: Livery = { paint: green, flowers: 'geraniums' };
  const eaves = house(b, {
    ...livery,
    width: 8,
    depth: 8,
    storeys: [
      { height: 3, finish: 'plaster', color: cream, bays: ['wdw', 'w.w', 'o.o', 'w.w'] },
      { height: 2.6, finish: 'planks', color: oak, jetty: 0.2, bays: ['wbw', '.w.', 'w.w', 'w.w'] },
    ],
    roof: {
      rise: 3,
      flare: 0.25,
      overhang: [1.4, 1.6],
      color: terracotta,
      gable: { finish: 'planks', color: oak, bays: '..oo..' },
    },
  });
  balcony(b.at(0, FLOOR + 3.05, 4.2), 7.8, { ...livery, paint: pine });
  chimney(eaves.at(1.6, 3.7, -1.5), 3);
  wallLantern(b.at(1.45, 2.7, 4));
  woodpile(ground.outward(90, 4.55), 2.4);
  bench(ground.at(-2.6, 0, 5), green);
  ground.at(2.4, 0, 6.2).mark('spot-chalet');
}

/** One storey under a deep cap of thatch, with roses by the door. */
export function cottage(ground: Build): void {
  const b = crooked(ground, 1);
  const livery: Livery = { paint: teal, flowers: 'roses' };
  const covering = { kind: 'thatch', color: thatch } as const;
  const eaves = house(b, {
    ...livery,
    width: 8,
    depth: 5.6,
    storeys: [{ height: 3.3, finish: 'plaster', color: cream, bays: ['wdw', 'w', 'w.w', 'w'] }],
    roof: {
      ...covering,
      across: true,
      rise: 3.9,
      hip: 0.4,
      flare: 0.1,
      overhang: [0.7, 0.6],
      gable: { finish: 'frame', color: cream, bays: '>o<' },
    },
  });
  dormer(eaves.outward(0, 2.85, 0.35), cream, covering, livery);
  chimney(eaves.at(-2.3, 5.3, -0.4), 3.5);
  climber(b.at(1.4, 0, 2.8), 2.2, 'roses');
  for (const yaw of [-90, 90]) climber(b.outward(yaw, 4).at(-yaw / 55, 0, 0), 2.4, 'ivy');
  wallLantern(b.at(-1.35, 2.6, 2.8));
  for (const x of [-3.6, 3.7]) hollyhocks(ground.at(x, 0, 3.5));
  for (const x of [-2.5, 1.2]) bush(ground.at(x, 0, -3.6), 0.7, 'roses');
  ground.at(0.8, 0, 4.8).mark('spot-cottage');
}

function anvil(b: Build): void {
  b.add(lathe(8, [0.42, -0.1], [0.35, 0.5], [0, 0.5]), 'wood', oak, 50);
  const section: Pair[] = [
    [0.11, -0.1],
    [0.11, 0.08],
    [-0.11, 0.08],
    [-0.11, -0.1],
  ];
  const horn = sweep(
    [
      [-0.35, 0.8, 0],
      [0.15, 0.8, 0],
      [0.55, 0.84, 0],
    ],
    section,
    { caps: true, scale: (t) => (t < 1 ? 1 : 0.15) },
  );
  b.add([...horn, ...faceted(4, [0.24, 0.5], [0.1, 0.62], [0.16, 0.72])], 'plaster', COLORS.iron);
}

/** Low and stony, with an open workshop along one side. */
export function smithy(ground: Build): void {
  const b = crooked(ground.at(-1.6, 0, 0), -0.6);
  const eaves = house(b, {
    paint: red,
    flowers: 'marigolds',
    width: 6,
    depth: 7,
    storeys: [{ height: 3.4, finish: 'stone', color: stone, bays: ['wd', '..', 'w.', 'w.w'] }],
    roof: { rise: 3.6, color: slate, overhang: [0.6, 0.9], gable: { finish: 'planks', color: oak, bays: '.w.' } },
  });
  chimney(eaves.at(1.8, 4.2, -1.6).scaled([1.3, 1, 1.3]), 4);
  leanTo(b.outward(90, 3.1, 3.4), 6.6, 3.9, 1, { color: slate });
  for (const z of [-2.9, 0, 2.9]) post(b, 6.4, z, 2.4, 0.24);
  beam(b, [6.4, 2.35, -3.3], [6.4, 2.35, 3.3], 0.22);
  b.add(box([3, -0.2, -2.5], [4.5, 0.95, -0.7], ['-y', '-x']), 'stone', stone);
  anvil(b.at(4.9, 0, 1.8, 30));
  wheel(b.outward(90, 3.35, 0.62).at(-1, 0, 0).tilted(-14), 0.64, oak);
  barrel(b.at(5.7, 0, -2));
  hangingSign(b.at(-2.8, 3.3, 3.5), 'anvil');
  wallLantern(b.at(2.85, 2.8, 3.5));
  b.at(4.4, 0, 4.2).mark('spot-smith');
}

/** A long thatched farmhouse with a gabled wing. */
export function farmhouse(ground: Build): void {
  const b = crooked(ground, -0.7);
  const livery: Livery = { paint: red, flowers: 'marigolds' };
  const covering = { kind: 'thatch', color: '#a88f68', flare: 0.15 } as const;
  const eaves = house(b.at(0, 0, -0.8), {
    ...livery,
    width: 9.4,
    depth: 5.6,
    storeys: [{ height: 3.3, finish: 'frame', color: sage, bays: ['..dw', '>w<', '>w.w<', '>w<'] }],
    roof: {
      ...covering,
      across: true,
      rise: 4,
      hip: 0.6,
      overhang: [0.7, 0.7],
      gable: { finish: 'planks', color: oak, bays: '.' },
    },
  });
  house(b.at(-2.2, 0, 1.3), {
    ...livery,
    width: 4.2,
    depth: 4.6,
    storeys: [{ height: 3.1, finish: 'stone', color: stone, bays: ['s', '.', '', '.'] }],
    roof: { ...covering, rise: 3, overhang: [0.6, 0.6], gable: { finish: 'frame', color: sage, bays: '>o<' } },
  });
  chimney(eaves.at(1.4, 5.3, -0.3), 3.5);
  wallLantern(b.at(2.35, 2.6, 2));
  for (const [x, z] of [
    [3.2, 3],
    [3.9, 3.3],
    [4.3, 2.7],
  ])
    pumpkin(ground.at(x, 0, z));
  hollyhocks(ground.at(-4.7, 0, 3.4));
  ground.at(1.6, 0, 4.8).mark('spot-farmer');
}

/** A six-sided bay that hangs on a corner, under a spire. */
function turret(b: Build, livery: Livery): void {
  const [side, height] = [1.35, 4.4];
  b.add(faceted(6, [0.1, -1.5], [0.7, -0.9], [side + 0.1, -0.15], [side + 0.1, 0], [0, 0]), 'stone', COLORS.dressed);
  for (let i = 0; i < 12; i++) {
    const wall = b.outward(i * 60, side * 0.866, i < 6 ? 0 : height / 2);
    facade(
      wall,
      {
        width: side,
        height: height / 2,
        finish: 'frame',
        color: cream,
        bays: i % 6 === 3 || i % 6 === 4 ? '.' : 'o',
        sill: 0.6,
      },
      livery,
    );
    beam(wall, [side / 2, 0, 0], [side / 2, height / 2, 0], 0.18, COLORS.timber, false);
  }
  roundRoof(b.at(0, height - 0.15, 0), spire(2, 4), { color: slate });
}

/** The merchant's house: rose plaster, a mansard of dormers and a corner turret. */
export function merchant(ground: Build): void {
  const b = crooked(ground, -0.5);
  const livery: Livery = { paint: teal, flowers: 'geraniums' };
  const eaves = house(b, {
    ...livery,
    width: 7.8,
    depth: 6.8,
    storeys: [
      { height: 3.2, finish: 'stone', color: COLORS.dressed, bays: ['sds', 'o.', 'o.o', '.o'] },
      { height: 3, finish: 'plaster', color: rose, jetty: 0.25, bays: ['wbw.', '.w', 'w.w', 'ww'], sill: 0.7 },
    ],
    roof: { across: true, rise: 4.4, color: russet, gable: { finish: 'frame', color: cream, bays: '>.w.<' } },
  });
  turret(b.at(3.9, 3.7, 3.4), livery);
  balcony(b.at(-1.04, FLOOR + 3.25, 3.65), 1.9, livery);
  for (const x of [-2.3, 0.5]) dormer(eaves.at(x, 0.55, 3.1), rose, { color: russet }, livery);
  chimney(eaves.at(-2.6, 5.4, -0.8), 3.5);
  wallLantern(b.at(-1.35, 2.6, 3.4));
  crate(ground.at(-4.8, 0, 2.4, 15));
  flowerPot(ground.at(1.4, 0, 4.2));
  ground.at(0.6, 0, 5.6).mark('spot-merchant');
}

/** A small gabled house with a porch, for the lanes. */
export function lodge(ground: Build): void {
  const b = crooked(ground, 1.2);
  const eaves = house(b, {
    paint: red,
    flowers: 'geraniums',
    width: 5.6,
    depth: 6.4,
    storeys: [
      { height: 2.9, finish: 'stone', color: stone, bays: ['dw', '.o', 'o', 'o.'] },
      { height: 2.3, finish: 'frame', color: mist, jetty: 0.35, bays: ['>.w', 'x.x', '>w<', 'x.x'], sill: 0.7 },
    ],
    roof: { rise: 4, color: terracotta, gable: { finish: 'planks', color: oak, bays: '.w.' } },
  });
  porch(ground.at(-1.4, 0, 3.5), 2.2, 2.9, { color: terracotta });
  chimney(eaves.at(1.3, 4.6, -1.4), 3.5);
  wallLantern(b.at(2.7, 2.7, 3.2));
  hollyhocks(ground.at(2.9, 0, 4));
  bush(ground.at(-3.6, 0, 1), 0.8, 'ivy');
}
