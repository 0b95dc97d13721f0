/** Hair is a close cap with locks laid over it. Paths on the head are [longitude°, latitude°, lift in metres]. */
import { linearColor } from '../../../src/core/color.ts';
import { lerp, RADIANS_PER_DEGREE, smoothstep, type Triple } from '../../../src/core/math.ts';
import { type Random, seededRandom } from '../../../src/core/random.ts';
import { type Look, paintOf } from './look.ts';
import { HEAD_CENTRE, type Joint } from './skeleton.ts';
import { MAP_RADIUS, onSkull } from './skull.ts';
import { type Binding, bothSides, ellipsoid, lathe, loft, mapVertices, type Surface, sweep } from './surface.ts';
import { add, along, around, curve, mix, multiply, path, scale, subtract, unit } from './vector.ts';

const onHead: Binding = () => ({ Head: 1 });
const outward = (point: Triple): Triple => unit(subtract(point, HEAD_CENTRE));

function scalp([longitude, latitude, lift]: Triple): Triple {
  const metres = RADIANS_PER_DEGREE * MAP_RADIUS;
  return onSkull(longitude * metres, Math.min(latitude, 90) * metres, lift);
}

/** Bound to the head at the root, and to `joint` from `reach` metres away. */
function swinging(joint: Joint, root: Triple, reach: number): Binding {
  return (point) => {
    const loose = smoothstep(0, reach, Math.hypot(...subtract(point, root)));
    return { Head: 1 - loose, [joint]: loose };
  };
}

class Barber {
  private readonly random: Random;
  private readonly color: Triple;

  constructor(look: Look) {
    this.random = seededRandom(look.seed);
    this.color = linearColor(look.hair);
  }

  vary(amount: number): number {
    return (this.random() * 2 - 1) * amount;
  }

  /** A leaf-shaped lock along a curve in space. */
  strand(point: (t: number) => Triple, width: number, thickness: number, bind = onHead): Surface {
    const size = (t: number): [number, number] => {
      const fullness = curve([0.3, 0.78, 1, 0.97, 0.66, 0], t);
      return [width * fullness, thickness * fullness];
    };
    const rings = sweep({ point, facing: (t) => outward(point(t)), size, steps: 6, sides: 5 });
    const shade = 1 + this.vary(0.1);
    const sheen = add(multiply(this.color, [1.3, 1.35, 1.2]), [0.012, 0.01, 0.012]);
    const color = (t: number): Triple => scale(mix(this.color, sheen, curve([0, 0.6, 1, 0.3, 0.2], t)), shade);
    // Leaning the normals toward the head's own lets the hair shade as one mass.
    return mapVertices(
      loft(rings, (t) => ({ color: color(t), material: 'matte' }), bind),
      ({ position, normal }) => ({ normal: unit(mix(normal, outward(position), 0.35)) }),
    );
  }

  lock(points: Triple[], width: number, thickness = 0.021): Surface {
    return this.strand((t) => scalp(path(points, t)), width, thickness);
  }

  /** A lock that falls from the crown to `latitude`, curving sideways by `sway` degrees and out by `flick` metres. */
  fall(longitude: number, latitude: number, width: number, sway = 0, flick = 0.016, from = 80): Surface {
    const stop = (t: number, lift: number): Triple => [longitude - sway * (1 - t * t), lerp(from, latitude, t), lift];
    return this.lock([stop(0, 0.012), stop(0.35, 0.029), stop(0.7, 0.026), stop(1, flick)], width);
  }

  /** Covers the scalp above a hairline given from brow to nape. */
  cap(hairline: number[]): Surface {
    const rings = [0, 0.07, 0.3, 0.55, 0.8, 1].map((t) =>
      around(18, (angle) => {
        const longitude = angle / RADIANS_PER_DEGREE - 180;
        return scalp([longitude, lerp(curve(hairline, Math.abs(longitude) / 180), 90, t), t ? 0.019 : -0.006]);
      }),
    );
    return loft(rings, { color: scale(this.color, 0.85), material: 'matte' }, onHead);
  }

  /** A full, round tail of hair with the given radii from root to tip. */
  tail(points: Triple[], radii: number[], bind: Binding, steps = 8): Surface {
    const size = (t: number): [number, number] => [curve(radii, t), curve(radii, t) * 0.9];
    const rings = sweep({ point: (t) => path(points, t), facing: () => [0, 0.1, -1], size, steps, sides: 8 });
    return loft(rings, { color: scale(this.color, 1.15), material: 'matte' }, bind);
  }
}

const HAIRLINE = [42, 36, 12, 2, -30, -44, -48];

function ribbon(centre: Triple, axis: Triple, radius: number, color: string, bind = onHead): Surface {
  const profile = along(4, (t) => [lerp(-0.016, 0.016, t), radius * (0.75 + 0.3 * Math.sin(t * Math.PI))]);
  return loft(lathe(centre, unit(axis), profile, 10), paintOf(color), bind);
}

/** Locks round the back of the head, from ear to ear. */
function back(barber: Barber, count: number, latitude: number, flick: number, from = 80): Surface {
  return along(count, (t) => {
    const longitude = lerp(112, 248, t);
    const end = latitude + 14 * Math.abs(2 * t - 1) ** 2 + barber.vary(4);
    return barber.fall(longitude, end, 0.062, lerp(-10, 10, t) + barber.vary(5), flick + barber.vary(0.005), from);
  }).flat();
}

const STYLES: Record<Look['hairStyle'], (barber: Barber, look: Look) => Surface[]> = {
  tousled: (barber) => {
    const crown = scalp([180, 78, 0.02]);
    const tuft = (tip: Triple, width: number): Surface => {
      const points = [crown, add(crown, [tip[0] * 0.25, tip[1] * 0.8, tip[2] * 0.2]), add(crown, tip)];
      return barber.strand((t) => path(points, t), width, 0.014, swinging('Tuft', crown, 0.08));
    };
    return [
      barber.cap(HAIRLINE),
      barber.fall(-4, 11, 0.05, -22),
      barber.fall(-33, 23, 0.05, -24),
      barber.fall(26, 24, 0.044, 4),
      barber.fall(52, 8, 0.046, 12),
      barber.fall(-57, 4, 0.046, -14),
      bothSides([...barber.fall(71, -24, 0.04, -8, 0.012), ...barber.fall(94, 4, 0.055, 4, 0.055)]),
      back(barber, 6, -42, 0.045, 35),
      ...along(5, (t) => barber.fall(lerp(122, 238, t), barber.vary(7), 0.066, lerp(-14, 14, t), 0.062, 88)),
      tuft([0.03, 0.085, 0.07], 0.022),
      tuft([-0.05, 0.07, -0.06], 0.024),
    ];
  },
  cropped: (barber) => [
    barber.cap(HAIRLINE),
    bothSides([...barber.fall(72, -26, 0.03, -4, 0.008, 35), ...barber.fall(50, 16, 0.04, 14, 0.012, 45)]),
    barber.fall(10, 24, 0.045, 22, 0.014, 48),
    back(barber, 6, -42, 0.03, 28),
  ],
  fringe: (barber) => [
    bothSides(
      along(5, (t) => {
        const longitude = lerp(80, 170, t);
        const stop = (latitude: number, lift: number, sweepBack: number): Triple => [
          longitude + sweepBack,
          latitude - 12 * t,
          lift,
        ];
        return barber.lock(
          [stop(36, -0.004, -8), stop(17, 0.02, -2), stop(0, 0.026, 4), stop(-16 * t, 0.06, 12)],
          0.052,
          0.026,
        );
      }).flat(),
    ),
    bothSides(along(3, (t) => barber.fall(lerp(122, 168, t), -44, 0.05, 0, 0.025, 5)).flat()),
  ],
  bun: (barber, look) => {
    const [root, axis] = [scalp([180, 58, 0.015]), outward(scalp([180, 62, 0]))];
    const coil = lathe(
      root,
      axis,
      along(7, (t) => [0.075 - 0.075 * Math.cos(t * Math.PI), 0.092 * Math.sin(t * Math.PI)]),
      14,
    );
    const ridged = coil.map((ring, row) =>
      ring.map((point, i) => mix(point, add(root, axis, 0.075), ((i + row) % 2) * 0.07)),
    );
    return [
      barber.cap(HAIRLINE),
      parted(barber),
      back(barber, 6, -44, 0.008),
      loft(ridged, paintOf(look.hair, 1.25), swinging('Tuft', root, 0.4)),
      ribbon(add(root, axis, 0.03), axis, 0.088, look.belt),
    ];
  },
  braid: (barber, look) => {
    const root = scalp([180, -18, 0]);
    const points: Triple[] = [
      root,
      add(root, [0, -0.1, -0.045]),
      add(root, [0, -0.22, -0.045]),
      add(root, [0, -0.36, -0.05]),
    ];
    const bind = swinging('Hair', root, 0.16);
    const plaits = [0.05, 0.06, 0.04, 0.055, 0.036, 0.05, 0.032, 0.043, 0.02, 0.036, 0.03, 0];
    return [
      barber.cap(HAIRLINE),
      parted(barber),
      barber.fall(-8, 16, 0.036, -16),
      back(barber, 6, -42, 0.008),
      barber.tail(points, plaits, bind, 11),
      ribbon(path(points, 8 / 11), [0, 1, 0], 0.028, look.cape ?? look.belt, bind),
    ];
  },
  bunches: (barber, look) => {
    const root = scalp([108, 26, 0.02]);
    const points: Triple[] = [
      root,
      add(root, [0.07, 0.015, -0.015]),
      add(root, [0.115, -0.06, -0.025]),
      add(root, [0.105, -0.18, -0.02]),
    ];
    const bunch = barber.tail(points, [0.02, 0.04, 0.058, 0.046, 0], swinging('LeftHair', root, 0.1));
    return [
      barber.cap(HAIRLINE),
      ...along(5, (t) =>
        barber.fall(lerp(-48, 48, t), 23 - 12 * Math.abs(2 * t - 1) ** 2, 0.05, lerp(-5, 5, t), 0.012),
      ),
      bothSides([...barber.fall(70, -30, 0.038, -8, 0.012), ...barber.fall(92, 0, 0.055), ...bunch]),
      bothSides(ribbon(path(points, 0.12), [1, 0.25, -0.2], 0.042, look.belt)),
      back(barber, 5, -42, 0.01),
    ];
  },
};

/** Curtains from a centre parting, and a lock in front of each ear. */
function parted(barber: Barber): Surface {
  const curtain = (root: number, middle: Triple, tip: Triple): Surface =>
    barber.lock([[-4, root, 0.012], middle, tip], 0.046, 0.024);
  return bothSides([
    ...curtain(48, [36, 33, 0.022], [68, 2, 0.012]),
    ...curtain(66, [56, 46, 0.03], [88, 6, 0.018]),
    ...barber.fall(98, 0, 0.055, 0, 0.014, 86),
    ...barber.fall(70, -36, 0.024, -8, 0.016, 25),
  ]);
}

export function buildHair(look: Look): Surface {
  return STYLES[look.hairStyle](new Barber(look), look).flat();
}

/** `jawOpen` lowers the beard with the chin. */
export function buildWhiskers(look: Look, jawOpen: number): Surface {
  if (!look.whiskers) return [];
  const barber = new Barber(look);
  const moustache = barber.lock(
    [
      [0, -24, 0.008],
      [13, -26.5, 0.014],
      [27, -27, 0.016],
      [36, -21, 0.018],
    ],
    0.017,
    0.013,
  );
  if (look.whiskers === 'moustache') return bothSides(moustache);
  const hank = (longitude: number, latitude: number, tip: Triple, width: number): Surface => {
    const root = scalp([longitude, latitude, -0.004]);
    const end = add(HEAD_CENTRE, tip);
    const points = [root, add(mix(root, end, 0.45), multiply(outward(root), [1, 0, 1]), 0.03), end];
    return barber.strand((t) => path(points, t), width, 0.028);
  };
  const sides = [
    ...hank(24, -38, [0.04, -0.31, 0.17], 0.048),
    ...hank(47, -28, [0.09, -0.255, 0.14], 0.046),
    ...hank(70, -10, [0.15, -0.19, 0.1], 0.04),
  ];
  const beard = [...hank(0, -42, [0, -0.36, 0.19], 0.055), ...bothSides(sides)];
  const lowered = mapVertices(beard, ({ position }) => ({
    position: add(position, [0, -0.024, 0], jawOpen * smoothstep(0.15, 0.03, Math.abs(position[0]))),
  }));
  return [...bothSides(moustache), ...lowered];
}

export function buildNoseAndEars(look: Look): Surface {
  const warm = (amount: number): Triple => multiply(linearColor(look.skin), mix([1, 1, 1], [1.02, 0.62, 0.6], amount));
  const nose = ellipsoid(onSkull(0, -0.064, 0.001), scale([0.0175, 0.0135, 0.016], look.nose), 10);
  const shell = [
    [-0.012, 0.012],
    [-0.004, 0.036],
    [0.008, 0.04],
    [0.015, 0.031],
    [0.008, 0.019],
    [0.005, 0],
  ];
  const ear = lathe(scalp([88, -12, 0.012]), unit([0.62, 0, 0.78]), shell, 10, 0.85);
  return [
    ...loft(nose, { color: warm(0.5), material: 'matte' }, onHead),
    ...bothSides(loft(ear, (t) => ({ color: warm(t * t), material: 'matte' }), onHead)),
  ];
}

export function buildHat({ hat }: Look): Surface {
  if (!hat) return [];
  const turn = (profile: number[][], color: string): Surface =>
    loft(lathe(add(HEAD_CENTRE, [0, 0.105, -0.025]), unit([0.05, 1, -0.26]), profile, 20), paintOf(color), onHead);
  return [
    ...turn(
      [
        [0.004, 0.17],
        [-0.012, 0.27],
        [-0.034, 0.335],
        [-0.022, 0.343],
        [0.004, 0.275],
        [0.022, 0.2],
      ],
      hat.color,
    ),
    ...turn(
      [
        [0.014, 0.212],
        [0.058, 0.204],
        [0.06, 0.19],
      ],
      hat.band,
    ),
    ...turn(
      [
        [0.05, 0.198],
        [0.105, 0.178],
        [0.145, 0.125],
        [0.16, 0],
      ],
      hat.color,
    ),
  ];
}
