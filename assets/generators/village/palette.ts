/** The village's materials. Their textures are pale, and vertex colours give each piece its hue. */
import type { MaterialSpec } from '../shared/glb.ts';

const relief = (name: string): MaterialSpec => ({ albedo: `${name}.webp`, normal: `${name}-normal.webp` });

export const MATERIALS = {
  plaster: relief('plaster'),
  stone: relief('stone'),
  rock: relief('rock'),
  brick: relief('brick'),
  mosaic: { ...relief('mosaic'), roughness: 0.85 },
  wood: { ...relief('wood'), roughness: 0.8 },
  tiles: { ...relief('tiles'), roughness: 0.8 },
  thatch: relief('thatch'),
  cloth: { albedo: 'plaster.webp', doubleSided: true },
  pictures: { albedo: 'pictures.webp', alphaCutoff: 0.5, doubleSided: true },
  panes: {
    albedo: 'panes.webp',
    emissiveMap: 'panes-glow.webp',
    emissive: '#ffffff',
    emissiveStrength: 2.5,
    roughness: 0.3,
  },
  glass: { opacity: 0.2, roughness: 0.1, doubleSided: true },
  flame: { emissive: '#ffb060' },
  bronze: { metallic: 0.7, roughness: 0.38 },
} satisfies Record<string, MaterialSpec>;

export type MaterialName = keyof typeof MATERIALS;

export const COLORS = {
  cream: '#f3e0bb',
  ochre: '#f0c67e',
  rose: '#eab39a',
  sage: '#cdd6ae',
  mist: '#c5d6dc',
  timber: '#7e573b',
  oak: '#ad7c4e',
  pine: '#c99c66',
  driftwood: '#a08d78',
  iron: '#3a373c',
  stone: '#b8aa96',
  dressed: '#d0bd9c',
  moss: '#7f9445',
  terracotta: '#d47244',
  russet: '#b6633f',
  slate: '#57848e',
  thatch: '#bf9d62',
  red: '#d44634',
  gold: '#f2c14e',
  indigo: '#415a96',
  teal: '#4f9a94',
  green: '#5f8f55',
  bronze: '#d9a354',
};

export const FESTIVE = [COLORS.red, COLORS.gold, COLORS.indigo, COLORS.cream, COLORS.teal];
