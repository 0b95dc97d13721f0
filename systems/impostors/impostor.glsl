// Places one corner of an impostor. A vertex shader says which copy it is, and calls placeImpostor().
#include "./frames.glsl"
#include "./surface.glsl"

uniform sampler2DArray u_impostorColors, u_impostorNormals;
// The eye and 1, or the way to the sun and 0.
uniform vec4 u_viewer;
// A pixel's side in metres is x times the distance, plus y.
uniform vec2 u_pixel;

#ifdef BLENDS
const int CORNERS = 8;
#else
const int CORNERS = 4;
#endif

struct Copy {
  int impostor;
  vec3 origin;
  vec4 rotation;
  vec2 scale;     // Across, and up.
  vec2 variation; // From -1 to 1.
};

// Where the line of sight through `point` meets a frame. Both are in the model's space, about its middle and in radii.
vec2 inFrame(vec2 frame, vec3 point, vec3 toViewer) {
  mat3 axes = viewAxes(frameDirection(frame));
  vec3 met = point - toViewer * (dot(point, axes[2]) / max(dot(toViewer, axes[2]), .5));
  return (met * axes).xy * .5 + .5;
}

#ifdef VERTEX_LIT
// Lights two points a little inside a corner: one toward the viewer and edge-on to the sun, and one toward the sun and
// facing it. `offset` is the corner's from the centre before it sways, lest shadows flicker, and `reach` the radius.
// `usual` and `albedo` are the frame's mean normal and colour.
void lightCorner(Copy copy, vec3 centre, vec3 offset, float reach, vec3 toViewer, vec3 usual, vec3 albedo, vec3 tint) {
  vec3 across = usual - u_sunDirection * dot(usual, u_sunDirection);
  vec3 inside = centre + offset * .75;
  Surface shaded = impostorSurface(copy.impostor, inside + toViewer * (reach * .3), across / max(length(across), .5), albedo);
  Surface sunlit = impostorSurface(copy.impostor, inside + u_sunDirection * (reach * .4), u_sunDirection, albedo);
  shaded.ambient = sunlit.ambient = skyAmbient(usual) * daylightAt(centre);
  sunlit.specular = 0.;
#ifdef SUN_SHADOWS
  // A model shades much of its own side that is edge-on to the sun.
  shaded.sunVisibility *= .7;
#endif
  Light light = lightOn(shaded);
  float away = distance(centre, u_eye);
  vec3 ray = (centre - u_eye) / away, haze = applyHaze(vec3(0.), centre, ray, away);
  float through = applyHaze(vec3(1.), centre, ray, away).g - haze.g;
  v_sun = rotated(copy.rotation * vec4(-1., -1., -1., 1.), u_sunDirection);
  v_shaded = light.diffuse * tint * through;
  v_sunlit = lightOn(sunlit).diffuse * tint * through;
  v_added = vec4(light.specular * through + haze, impostorTexel(copy.impostor, 4).x * u_emission * through);
}
#endif

void placeImpostor(Copy copy, int corner) {
  vec4 sphere = impostorTexel(copy.impostor, 0), square = impostorTexel(copy.impostor, 1), traits = impostorTexel(copy.impostor, 2);
  vec3 centre = copy.origin + rotated(copy.rotation, sphere.xyz * copy.scale.xyx);
  vec3 toViewer = u_viewer.xyz - centre * u_viewer.w;
  float away = length(toViewer);
  toViewer /= away;
  mat3 axes = viewAxes(rotated(copy.rotation * vec4(-1., -1., -1., 1.), toViewer));
  vec2 radii = sphere.w * vec2(copy.scale.x, mix(copy.scale.y, copy.scale.x, axes[2].y * axes[2].y));

  float pixel = (u_pixel.x * away + u_pixel.y) * inversesqrt(radii.x * radii.y);
  float level = clamp(log2(pixel * traits.z * .5), 0., log2(traits.z) - 2.), texel = exp2(level) * 2. / traits.z;
  // More than half the copies read one mip level, which is half the work of two.
  level = floor(level) + saturate(fract(level) * 2.5 - .75);
  vec2 gains = impostorTexel(copy.impostor, TABLE_GAINS + int(level)).xy;
  v_atlas = vec3(square.w, level, mix(gains.x, gains.y, fract(level)));

  int row = corner >> 1;
  // Filtering spreads the picture by about half a texel.
  vec2 margin = texel * .6 * vec2((corner & 1) * 2 - 1, row == 0 ? -1 : row == CORNERS / 2 - 1 ? 1 : 0);
  vec2 grid = frameOf(axes[2]);
#ifdef BLENDS
  vec2 cell = clamp(floor(grid), 0., float(FRAMES - 2)), within = grid - cell, rings = min(cell, float(FRAMES - 2) - cell);
  vec2 at = impostorTexel(copy.impostor, TABLE_OUTLINES + int(min(rings.x, rings.y)) * 4 + row).xy;
  at = at * vec2(sign(margin.x), 1.) + margin;
  vec3 point = axes * vec3(at, 0.);
  bool isAcross = within.x > within.y;
  v_outer = vec4(inFrame(cell, point, axes[2]), inFrame(cell + 1., point, axes[2]));
  v_between = inFrame(cell + vec2(isAcross, !isAcross), point, axes[2]);
  v_corner = vec3(square.xy + cell * square.z, isAcross ? square.z : -square.z);
  // The nearest frame counts for more than its share, which keeps the picture sharp and often spares reading the others.
  vec3 weights = vec3(1. - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
  weights = max(weights - max(weights.x, max(weights.y, weights.z)) * .4, 0.);
  v_weights = weights.xz / (weights.x + weights.y + weights.z);
#else
  vec2 frame = round(grid);
  vec3 ends = impostorTexel(copy.impostor, TABLE_QUADS + int(frame.y * float(FRAMES) + frame.x) * 2 + row).xyz;
  vec2 inside = clamp(vec2(ends[corner & 1], ends.z) + margin, -1., 1.);
  v_uv = square.xy + (frame + inside * .5 + .5) * square.z;
  vec2 at = (viewAxes(frameDirection(frame)) * vec3(inside, 0.) * axes).xy;
#endif

  vec3 offset = rotated(copy.rotation, axes * vec3(at * radii, 0.)), position = centre + offset;
#ifdef BLENDS
  float height = max(sphere.y + point.y * sphere.w, 0.);
  position.xz += swingAt(copy.origin, gustAt(copy.origin.xz)) * (traits.x * height * height * u_windStrength * copy.scale.y);
#endif

  float reach = sphere.w * copy.scale.y;
#ifdef VERTEX_LIT
  vec3 middle = vec3(square.xy + (round(grid) + .5) * square.z, square.w);
  vec4 mean = textureLod(u_impostorColors, middle, log2(traits.z)) + 1e-4;
  vec3 usual = rotated(copy.rotation, textureLod(u_impostorNormals, middle, log2(traits.z)).xyz / mean.a * 2. - 1.);
  vec3 tint = tintOf(copy.variation * traits.y);
  lightCorner(copy, centre, offset, reach, toViewer, usual / max(length(usual), 1.), mean.rgb / mean.a * tint, tint);
#else
  v_reach = reach;
#ifndef DEPTH
  v_position = position;
  v_rotation = copy.rotation;
  v_copy = vec3(copy.variation * traits.y, float(copy.impostor) + .5);
#endif
#endif
#ifndef DEPTH
  // What shows of a model is in front of its middle, and the ground must not cut that off.
  position = mix(position, u_viewer.xyz, min(reach * .25 / away, .5));
#endif
  gl_Position = u_viewProjection * vec4(position, 1.);
}
