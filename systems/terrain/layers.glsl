// The ground's material: eight layers, blended by height, each projected along three axes.
//
// Done the textbook way that is 48 fetches a pixel. Here a layer or a plane with no weight is skipped, and only the
// colour of the top plane is filtered anisotropically. EXHAUSTIVE makes none of these savings.
// FAR leaves out what only shows near by. Registers are what this shader is short of: the fewer that it holds, the
// more pixels run at once.
#include <frame>
#include <noise>
#include <tile-tint>

uniform sampler2DArray u_layerAlbedo; // Colour, and the tint mask.
uniform sampler2DArray u_layerDetail; // The normal's slope along u and v, roughness, height.
uniform vec4 u_layerShapes[8];        // Repeats a metre, and the base-2 logarithm of that; shuffled; tint strength.
uniform vec4 u_layerColors[8];        // Colour and roughness, which multiply the textures'.

struct Material {
  vec3 albedo;
  vec3 bump; // Added to the normal.
  float roughness;
  float height;
};

// A point on the ground, and how far it moves from one pixel to the next.
struct Footprint {
  vec3 position, dx, dy;
  float level;  // The mipmap level of a layer that repeats every metre.
  vec2 stretch; // A quarter of its long side, on the map.
  bool isGrazing;
};

// `longest` and `shortest` are the squares of a pixel's sides on the ground. The level is up to twice as sharp as the
// long side, as far as the short side allows.
float levelOf(float longest, float shortest) { return .5 * log2(max(longest * .3, shortest)) + log2(LAYER_SIZE); }

Footprint footprintAt(vec3 position) {
  vec3 dx = dFdx(position), dy = dFdy(position);
  float across = dot(dx, dx), down = dot(dy, dy), longest = max(across, down), shortest = min(across, down);
  return Footprint(position, dx, dy, levelOf(longest, shortest), (across > down ? dx.xz : dy.xz) * .25, longest * .22 > shortest);
}

void addMaterial(inout Material sum, Material part, float weight) {
  sum.albedo += part.albedo * weight;
  sum.bump += part.bump * weight;
  sum.roughness += part.roughness * weight;
  sum.height += part.height * weight;
}

// A layer with less than this share of the strongest one's weight lies buried in it.
const float BURIED = .33;
// About how wide, in repeats, the cross-fade between two bands of the shuffle is.
const float BAND_FADE_REPEATS = .1;
// A plane shows once the ground faces it this squarely, as a share of how it faces the main one.
const float PLANE_CUTOFF = .82;
// Each copy of a layer that gives it grain is this many times smaller than the last.
const float GRAIN_ZOOM = 5.3;
// The mipmap level below which grain shows.
const float GRAIN_LEVEL = -.6;
// So many repeats from the eye, a layer's own pattern is too fine to read, and a copy so many times larger gives it shape.
const vec2 COARSE_FADE = vec2(16., 32.);
const float COARSE_ZOOM = 11.;
const Material NO_MATERIAL = Material(vec3(0.), vec3(0.), 0., 0.);

// Mostly one plane, since two at once are a blur. At a crease the smooth normal can favour a plane that the triangle
// is edge-on to, which would streak.
vec3 planeWeights(vec3 normal, Footprint at) {
  vec3 weights = abs(normal);
#ifndef FAR
  vec3 facet = cross(at.dx, at.dy);
  if (normal.y > .8 && facet.y * facet.y > .64 * dot(facet, facet)) return vec3(0., 1., 0.);
  facet = abs(normalize(facet));
  weights = weights * smoothstep(.2, .5, facet) + facet * .05;
#endif
  weights = max(weights - PLANE_CUTOFF * max(weights.x, max(weights.y, weights.z)), 0.);
  return weights / (weights.x + weights.y + weights.z);
}

// How a layer's textures are mapped onto the ground.
struct Mapping {
  int layer;
  float repeats; // A metre.
  float level;
  vec2 shift;
};

// `axes` holds the world directions of u and v. Bumps go back through the same axes, which is what keeps them right
// on every face, mirrored or turned.
void addPlane(inout Material sum, float weight, Mapping mapping, Footprint at, mat2x3 axes, bool isTop) {
#ifndef EXHAUSTIVE
  if (weight <= 0.) return;
#endif
  float level = mapping.level;
  vec3 uv = vec3(at.position * axes * mapping.repeats + mapping.shift, mapping.layer);
#ifdef EXHAUSTIVE
  vec2 dx = at.dx * axes * mapping.repeats, dy = at.dy * axes * mapping.repeats;
  vec4 albedo = textureGrad(u_layerAlbedo, uv, dx, dy), detail = textureGrad(u_layerDetail, uv, dx, dy);
#else
  // At a grazing angle, each half of the footprint has a sharper fetch. Fetching with gradients is much slower.
  bool isHalved = isTop && at.isGrazing && level > 0.;
  vec3 apart = isHalved ? vec3(vec3(at.stretch.x, 0., at.stretch.y) * axes * mapping.repeats, 0.) : vec3(0.);
  vec4 albedo = textureLod(u_layerAlbedo, uv + apart, isHalved ? level - .7 : level);
  vec4 detail = textureLod(u_layerDetail, uv, level + log2(DETAIL_SIZE / LAYER_SIZE));
  if (isHalved) albedo = (albedo + textureLod(u_layerAlbedo, uv - apart, level - .7)) * .5;
#endif
#ifdef TINTED
  // Tiles smaller than a pixel would sparkle.
  float tint = u_layerShapes[mapping.layer].w * saturate((log2(LAYER_SIZE) - 1. - level) * .5);
  if (tint > 0.) albedo.rgb = applyTileTint(albedo.rgb, u_tileNoise, uv.xy, albedo.a * tint);
#endif
  addMaterial(sum, Material(albedo.rgb, axes * (detail.xy * 2. - 256. / 255.), detail.z, detail.w), weight);
}

// One of the shuffle's variants: shifted on every plane, and turned on the top one only, so that strata stay level.
void addVariant(inout Material sum, vec3 planes, Mapping mapping, Footprint at, float variant) {
  mapping.shift = variant * vec2(.377, .619);
  vec2 turn = vec2(cos(variant * 2.4), sin(variant * 2.4));
  addPlane(sum, planes.y, mapping, at, mat2x3(turn.x, 0., turn.y, -turn.y, 0., turn.x), true);
  addPlane(sum, planes.x, mapping, at, mat2x3(0., 0., 1., 0., -1., 0.), false);
  addPlane(sum, planes.z, mapping, at, mat2x3(1., 0., 0., 0., -1., 0.), false);
}

// A layer's colour, averaged over 1 / `parts` of a repeat. For a `parts` of 1, that is its mean.
vec3 blurredAlbedo(vec3 uv, float parts) { return textureLod(u_layerAlbedo, uv, log2(LAYER_SIZE / parts)).rgb + .004; }

// Where a layer's texels are larger than pixels, smaller copies of it give it grain. `cover` is its share of `sum`.
void addGrain(inout Material sum, int layer, float cover, Footprint at, vec3 planes) {
  vec4 shape = u_layerShapes[layer];
  Mapping mapping = Mapping(layer, shape.x, at.level + shape.y, vec2(0.));
  if (shape.z == 0. || mapping.level >= GRAIN_LEVEL) return;
  vec3 mean = blurredAlbedo(vec3(0., 0., layer), 1.);
  for (float copy = 1.; copy < 3. && mapping.level < GRAIN_LEVEL; copy++) {
    // A repeat the size of a cliff gives way to its copy, or their cracks would cross. A small one only gains grit.
    float shown = fadeOut(GRAIN_LEVEL - 1.2, GRAIN_LEVEL, mapping.level) * saturate(cover * 3. - 1.5);
    float yields = fadeOut(.08, .2, mapping.repeats), share = shown * (.55 + .45 * yields);
    float kept = 1. - shown * yields * (.5 + .3 * fadeOut(-3., -1.8, mapping.level));
    mapping.repeats *= GRAIN_ZOOM;
    mapping.level += log2(GRAIN_ZOOM);
    Material grain = NO_MATERIAL;
    addVariant(grain, planes, mapping, at, copy);
    sum.albedo = mix((mean - .004) * u_layerColors[layer].rgb, sum.albedo, kept) * mix(vec3(1.), (grain.albedo + .004) / mean, share);
    sum.bump = sum.bump * kept + grain.bump * share;
  }
}

// The same for the larger copy.
void addCoarseCopy(inout Material sum, int layer, float cover, Footprint at, vec3 planes) {
  vec4 shape = u_layerShapes[layer];
  float shown = smoothstep(COARSE_FADE.x, COARSE_FADE.y, distance(at.position, u_eye) * shape.x) * saturate(cover * 3. - 1.5);
  // A repeat the size of a cliff needs none.
  if (shown * shape.z <= 0. || shape.x < .1) return;
  Material coarse = NO_MATERIAL;
  addVariant(coarse, planes, Mapping(layer, shape.x / COARSE_ZOOM, at.level + shape.y - log2(COARSE_ZOOM), vec2(0.)), at, 0.);
  sum.albedo = mix(sum.albedo, coarse.albedo * u_layerColors[layer].rgb, shown * .6);
  sum.bump += coarse.bump * (shown * .8);
}

Material layerMaterial(int layer, Footprint at, vec3 planes) {
  vec4 shape = u_layerShapes[layer], color = u_layerColors[layer];
  if (LAYER_SIZE == 1.) return Material(color.rgb, vec3(0.), color.a, .5);
  Mapping mapping = Mapping(layer, shape.x, at.level + shape.y, vec2(0.));
  Material sum = NO_MATERIAL;
  // The contours of a slow noise cut the ground into winding bands, each with its own variant.
  float band = 0., next = 0.;
#ifdef SHUFFLED
  float contour = noiseAt((at.position.xz + at.position.y * vec2(.8, .6)) * (shape.x * .019)).b * 9. * shape.z;
  band = floor(contour);
  next = smoothstep(.9, 1., contour - band);
#endif
#if defined FAR || !defined SHUFFLED
  // The cross-fade from one band to the next is narrow here, and a dither serves.
  if (next > 0.) band += step(fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))), next);
  addVariant(sum, planes, mapping, at, band);
#else
#ifndef EXHAUSTIVE
  // Far off, the cross-fade from one band to the next is a pixel or two wide, and is not worth a second set of fetches.
  if (mapping.level > log2(LAYER_SIZE * BAND_FADE_REPEATS / 1.5)) band += step(.5, next), next = 0.;
#endif
  for (vec2 shares = vec2(1. - next, next); shares.x + shares.y > 0.; shares = vec2(shares.y, 0.))
    addVariant(sum, planes * shares.x, mapping, at, band++);
#endif
  sum.albedo *= color.rgb;
  sum.roughness *= color.a;
  return sum;
}

// A key is a weight with its layer in its lowest bits.
uvec4 keysOf(vec4 weights, uvec4 layers) { return floatBitsToUint(weights) & ~7u | layers; }

// The greatest of eight keys that is under `limit`. The difference from any other wraps round, and so is large.
uint keyUnder(uint limit, uvec4 low, uvec4 high) {
  uvec4 gaps = min(limit - 1u - low, limit - 1u - high);
  return limit - 1u - min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
}

// `first` and `second` are the splat maps' weights, which need not sum to 1. The four greatest are blended.
Material groundMaterial(Footprint at, vec3 normal, vec4 first, vec4 second) {
  vec3 planes = planeWeights(normal, at);
  // A footprint is smaller on a plane that the ground leans away from.
  at.level -= 1. - dot(planes, abs(normal));
  // Where nothing is painted, the first layer shows.
  first.x += 1e-4;
  uvec4 low = keysOf(first, uvec4(0, 1, 2, 3)), high = keysOf(second, uvec4(4, 5, 6, 7)), most = max(low, high);
  uvec4 keys = uvec4(max(max(most.x, most.y), max(most.z, most.w)), 0u, 0u, 0u);
  float buried = uintBitsToFloat(keys.x) * BURIED, rest = dot(first + second, vec4(1.)) - uintBitsToFloat(keys.x);
  if (LAYERS > 1 && rest > buried) {
    keys.y = keyUnder(keys.x, low, high);
    if (LAYERS > 2 && rest - uintBitsToFloat(keys.y) > buried) {
      keys.z = keyUnder(keys.y, low, high);
      keys.w = keyUnder(keys.z, low, high);
    }
  }

  Material sum = NO_MATERIAL;
  float total = 0.;
  uint topmost = 0u;
#ifdef EXHAUSTIVE
  for (int layer = 0; layer < LAYERS; layer++) {
    uint key = layer < 4 ? low[layer & 3] : high[layer & 3];
#else
  // Neighbouring pixels go round together even when their layers differ.
  for (; uintBitsToFloat(keys.x) > buried; keys = uvec4(keys.yzw, 0u)) {
    uint key = keys.x;
#endif
    Material material = layerMaterial(int(key & 7u), at, planes);
    // The buried share is shaved off, not cut off, so that no edge shows where a layer ends.
    float standing = .25 + material.height, weight = max(uintBitsToFloat(key) - buried, 0.) * standing * standing;
    weight *= weight * weight;
    addMaterial(sum, material, weight);
    total += weight;
    topmost = max(topmost, floatBitsToUint(weight) & ~7u | key & 7u);
  }
  Material blended = NO_MATERIAL;
  addMaterial(blended, sum, 1. / total);
#ifdef SHUFFLED
  if (LAYER_SIZE == 1.) return blended;
  float cover = uintBitsToFloat(topmost) / total;
#ifndef FAR
  addGrain(blended, int(topmost & 7u), cover, at, planes);
#endif
  addCoarseCopy(blended, int(topmost & 7u), cover, at, planes);
#endif
  return blended;
}

vec3 addBump(vec3 normal, vec3 bump) { return normalize(normal + bump - normal * dot(bump, normal)); }
