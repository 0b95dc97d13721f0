/** What is worn over the clothes. */
import { lerp, smoothstep, TAU, type Triple } from '../../../src/core/math.ts';
import { bindShirt, bindSkirt, bindTrunk, chain, onSkirt, onTrunk, trunkField, WAIST } from './body.ts';
import { type Look, paintOf } from './look.ts';
import { emerge, melt, normalOf, roundedBox, sculpt, trim } from './sculpt.ts';
import {
  type Binding,
  bothSides,
  ellipsoid,
  type Field,
  lathe,
  loft,
  paintRegion,
  type Surface,
  sweep,
} from './surface.ts';
import { add, along, around, curve, path, subtract, unit } from './vector.ts';

const BRASS = paintOf('#e9b949');
const onChest: Binding = () => ({ Chest: 1 });

function belt(look: Look): Surface {
  const section = [
    [-0.022, 0],
    [-0.017, 0.013],
    [0.017, 0.011],
    [0.022, -0.004],
  ];
  const rings = section.map(([y, lift]) => around(18, (angle) => onTrunk(look, angle, WAIST + y, lift)));
  const strap = loft(rings, paintOf(look.belt), bindTrunk);
  if (!look.lashes || look.cape)
    return [...strap, ...loft(ellipsoid(onTrunk(look, 0, WAIST, 0.011), [0.028, 0.025, 0.01]), BRASS, bindTrunk)];
  // A sash, tied in a bow behind.
  const loop = [
    [0, 0.008],
    [0.035, 0.027],
    [0.07, 0.036],
    [0.086, 0.022],
    [0.09, 0],
  ];
  const bow = lathe(onTrunk(look, Math.PI, WAIST, 0.022), unit([1, 0.12, 0.1]), loop, 6, 0.5);
  return [...strap, ...bothSides(loft(bow, paintOf(look.belt), bindTrunk))];
}

/** A soft roll of cloth round the neck, lower in front by `dip`. */
function roll(y: number, radius: number, thickness: number, dip: number, color: string, brightness = 1): Surface {
  const rings = along(7, (t) =>
    around(14, (angle): Triple => {
      const reach = radius + thickness * Math.cos(t * TAU) * (1 + 0.12 * Math.sin(angle * 3));
      const height = y + thickness * Math.sin(t * TAU) - dip * Math.cos(angle + 0.4);
      return [Math.sin(angle) * reach, height, Math.cos(angle) * reach * 0.95 + 0.004];
    }),
  );
  return loft(rings, paintOf(color, brightness), onChest);
}

function scarf(color: string): Surface {
  const bind: Binding = ([, y]) =>
    chain(-y, { Chest: 1 }, [-1.03, 0.03, { Scarf1: 1 }], [-0.92, 0.05, { Scarf2: 1 }], [-0.79, 0.05, { Scarf3: 1 }]);
  const tail = (x: number, end: number, behind: number): Surface => {
    const points: Triple[] = [
      [-0.02, 1.06, -0.105],
      [x * 0.4 - 0.02, lerp(1.06, end, 0.3), -0.148 - behind],
      [x * 0.8 - 0.02, lerp(1.06, end, 0.65), -0.168 - behind],
      [x - 0.02, end, -0.185 - behind],
    ];
    const size = (t: number): [number, number] => [curve([0.028, 0.044, 0.05, 0.054], t), t < 1 ? 0.011 : 0];
    const rings = sweep({ point: (t) => path(points, t), facing: () => [x * 2, 0, -1], size, steps: 7, sides: 6 });
    return paintRegion(
      loft(rings, paintOf(color), bind),
      BRASS,
      ([, y]) => y - end - 0.062,
      ([, y]) => end + 0.036 - y,
    );
  };
  return [
    ...roll(1.035, 0.092, 0.034, 0.022, color, 0.88),
    ...roll(1.075, 0.078, 0.032, 0.008, color),
    ...loft(ellipsoid([-0.02, 1.05, -0.125], [0.04, 0.036, 0.03]), paintOf(color), onChest),
    ...tail(-0.05, 0.64, 0.016),
    ...tail(0.045, 0.75, 0),
  ];
}

function satchel(look: Look, color: string): Surface {
  const trunk = trunkField(look);
  const onStrap = (t: number): Triple => {
    const [rise, forward] = [Math.cos(t * TAU), Math.sin(t * TAU)];
    return emerge(trunk, [0, 0.885, 0], [-0.66 * rise, 0.75 * rise, forward], 0.007);
  };
  const facing = (t: number): Triple => normalOf(trunk, onStrap(t));
  const strap = sweep({ point: onStrap, facing, size: () => [0.017, 0.007], steps: 22, sides: 4 });
  // The bag is modelled facing -Z, then turned to lie against the back of the left hip.
  const centre: Triple = [0.135, 0.65, -0.135];
  const [sin, cos] = [Math.sin(0.72), Math.cos(0.72)];
  const local =
    (field: Field): Field =>
    (point) => {
      const [x, y, z] = subtract(point, centre);
      return field([x * cos + z * sin, y, z * cos - x * sin]);
    };
  const flapEdge = local(([x, y]) => -0.018 + x * x * 4 - y);
  const flap = trim(0.006, local(roundedBox([0, 0.004, 0], [0.096, 0.078, 0.045], 0.034)), flapEdge);
  const field = melt(0.004, local(roundedBox([0, 0, 0], [0.088, 0.076, 0.037], 0.03)), flap);
  const clay = {
    field,
    low: add(centre, [-0.13, -0.11, -0.13]),
    high: add(centre, [0.13, 0.11, 0.13]),
    cell: 0.007,
    triangles: 220,
  };
  const onBag: Binding = () => ({ Bag: 1 });
  return [
    ...loft(strap, paintOf(color, 0.75), bindTrunk),
    ...paintRegion(sculpt(clay, paintOf(color), onBag), paintOf(color, 0.58), (point) => flapEdge(point) - 0.003),
    ...loft(ellipsoid(add(centre, [0.046 * sin, -0.012, -0.046 * cos]), [0.014, 0.016, 0.014], 6), BRASS, onBag),
  ];
}

/** A short cape, open at the front, that lies on the shoulders and rides up with the arms. */
function cape(look: Look, color: string): Surface {
  const ring = (t: number, inset = 0): Triple[] =>
    along(21, (turn) => {
      const opening = lerp(0.03, 0.42, t * t);
      const angle = lerp(opening, TAU - opening, turn);
      const [width, depth] = [curve([0.06, 0.15, 0.225, 0.285], t), curve([0.06, 0.108, 0.135, 0.152], t)];
      const drop = curve([1.075, 1.04, 0.96, 0.86], t) + 0.085 * t * smoothstep(0.3, 1, Math.abs(Math.sin(angle)));
      return [Math.sin(angle) * (width - inset), drop + inset * 0.3, Math.cos(angle) * (depth - inset)];
    });
  const cloth = loft([...along(6, (t) => ring(t)), ring(1, 0.05)], paintOf(color), bindShirt(look), false);
  return [
    ...cloth,
    ...roll(1.065, 0.076, 0.027, 0.012, look.trim),
    ...loft(ellipsoid([0, 1.01, 0.118], [0.018, 0.018, 0.01]), BRASS, onChest),
  ];
}

function apron(look: Look, color: string): Surface {
  const row = (t: number, lift: number): Triple[] =>
    along(9, (across) => {
      const corner = Math.abs(across * 2 - 1) ** 4 * 0.12;
      return onSkirt(look, ((across * 8 - 4) / 28) * TAU, t * (0.8 - corner), lift);
    });
  return loft([...along(5, (t) => row(t, 0.009)), row(1.01, -0.004)], paintOf(color), bindSkirt, false);
}

function buttons(look: Look): Surface {
  const button = (y: number): Surface =>
    loft(
      ellipsoid(onTrunk(look, 0, y, 0.002), [0.011, 0.011, 0.007], 6),
      look.waistcoat ? BRASS : paintOf(look.belt),
      bindTrunk,
    );
  return (look.waistcoat ? [0.8, 0.85] : [0.84, 0.91]).flatMap(button);
}

export function buildAccessories(look: Look): Surface {
  return [
    belt(look),
    look.scarf ? scarf(look.scarf) : look.cape ? cape(look, look.cape) : roll(1.048, 0.066, 0.022, 0.012, look.trim),
    look.satchel ? satchel(look, look.satchel) : [],
    look.apron ? apron(look, look.apron) : [],
    look.satchel || look.stripes || look.whiskers ? [] : buttons(look),
  ].flat();
}
