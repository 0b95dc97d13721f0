/** What the passes need to know of a character. A troupe keeps `length` floats for each, in one array. */
export const SIGHTING = {
  /** The sphere round it. */
  x: 0,
  y: 1,
  z: 2,
  radius: 3,
  /** The model's metres that one of the world's covers. */
  shrink: 4,
  mirrored: 5,
  /** One of `SIGHT`. Those above are kept for as long as it stands still; those below are not written if it is unseen. */
  sight: 6,
  distance: 7,
  /** The model's metres that a pixel covers. */
  pixel: 8,
  /** A place in the reels, which may lie between two poses; or -1 less the first of its bones from the pose pass. */
  pose: 9,
  /** In the lists. Its light probe, if it has one, lies just before. */
  firstShape: 10,
  /** Twice the number of its shapes, plus 1 if it has a probe. */
  listed: 11,
  length: 12,
} as const;

export const SIGHT = { unseen: 0, shadowOnly: 1, shown: 2 } as const;
