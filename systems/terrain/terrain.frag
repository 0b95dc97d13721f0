#include <canopy>
#include <ground>
#include <ground-light>
#include <splat>
#include "../water/murk.glsl"
#include "./broad.glsl"
#include "./layers.glsl"

in vec3 v_position;
out vec4 o_color;

// Which of a splat map's channels stand for a layer.
vec4 weightsOf(vec4 texel, float first) { return mix(vec4(0.), texel, lessThan(first + vec4(0., 1., 2., 3.), vec4(LAYERS))); }

// Seen from above, most of a meadow is not blades. The first layer's picture stands in for them, enlarged to their size
// and swayed. Only its fine detail is kept, so that its repeats do not show.
vec3 canopyPattern(Footprint at, vec2 drifts, float gust) {
  const float ZOOM = 2.6;
  float level = at.level + u_layerShapes[0].y - log2(ZOOM);
  if (LAYER_SIZE < 32. || level >= log2(LAYER_SIZE / 16.)) return vec3(1.);
  vec3 uv = vec3((at.position.xz - u_wind * (gust * u_windStrength * .3) + drifts.x * 3.) * (u_layerShapes[0].x / ZOOM), 0.);
  return mix(vec3(1.), (textureLod(u_layerAlbedo, uv, level).rgb + .004) / blurredAlbedo(uv, 16.), .8);
}

// Ground that is overgrown. It shows in so few samples between the blades that one fetch does for its soil.
// `canopy` is how far the blades hide that soil.
vec3 turfColor(Footprint at, float canopy, float away, float facingEye) {
  vec3 soil = u_layerColors[0].rgb * .65;
  if (canopy < 1. && LAYER_SIZE > 1.)
    soil *= textureLod(u_layerAlbedo, vec3(at.position.xz * u_layerShapes[0].x, 0.), at.level + u_layerShapes[0].y).rgb;
  if (canopy <= 0.) return soil;
  Broad broad = takeBroad(v_position);
  vec2 drifts = broad.detail.xy;
  float gust = broad.gust;
  vec3 meadow = u_canopy.rgb * meadowTint(drifts, gust, away) * canopyPattern(at, drifts, gust);
#ifndef FAR
  // Near by, what shows between the blades is their shaded feet, unless it is seen from above.
  meadow *= mix(.4 + .5 * saturate(facingEye), 1., smoothstep(u_canopyFade.x, u_canopyFade.y, away));
#endif
  return mix(soil, meadow, canopy);
}

void main() {
  vec2 uv = splatUv(v_position.xz);
  vec3 normal = unpackNormal(texture(u_groundNormals, normalUv(v_position.xz)));
  vec4 first = weightsOf(texture(u_splatA, uv), 0.), second = weightsOf(texture(u_splatB, uv), 4.);
  vec4 ray = rayTo(v_position);
  float away = ray.w, facingEye = -dot(normal, ray.xyz);
#ifdef FAR
  float squared = away * away / (u_pixelsPerMetre * u_pixelsPerMetre);
  Footprint at = Footprint(v_position, vec3(0.), vec3(0.), levelOf(squared / max(facingEye * facingEye, .002), squared), vec2(0.), false);
#else
  Footprint at = footprintAt(v_position);
#endif
#ifndef HOLED
  // Under enough of the lake, hardly any of its bed shows.
  if (u_lakeColor.a * (u_waterLevel - v_position.y) * murkRate(ray.y) > 4. && u_eye.y > u_waterLevel) {
    o_color = vec4(encodeScene(u_lakeColor.rgb * (skyAmbient(vec3(0., 1., 0.)) + u_sunColor * u_sunDirection.y)), 1.);
    return;
  }
#endif

  // The shares of the surface that are grass, that are turf in place of the layers, and that are blades.
  float growth = 0., turf = 0., canopy = 0., verge = 0.;
#ifdef CANOPY
  if (u_canopyFade.y > 0. && u_debugView != DEBUG_BRICKS && first.r > 0.) {
    growth = grassGrowth(first.r, v_position.y);
    verge = smoothstep(0., .3, first.r);
#ifdef FAR
    canopy = 1., turf = growth;
#else
    // Blades hide the soil well before they have all taken the canopy's colour.
    canopy = smoothstep(u_canopyFade.x, mix(u_canopyFade.x, u_canopyFade.y, .35) + 1e-3, away);
    turf = saturate(mix(growth * 4. - 3., growth, canopy));
#endif
  }
#endif

  vec3 albedo = vec3(0.), bumped = normal;
  float roughness = .9;
  if (turf < 1.) {
    Material material = groundMaterial(at, normal, first, second);
    // Wet by the shore, damp along a verge, and shaded between the blades.
    float wet = fadeOut(0., .35, v_position.y - u_waterLevel);
    albedo = material.albedo * ((1. - .35 * wet) * (1. - .2 * verge - .15 * growth));
    bumped = addBump(normal, material.bump * (1. - turf));
    roughness = material.roughness;
  }
  if (turf > 0.) {
    albedo = mix(albedo, turfColor(at, canopy, away, facingEye), turf);
    bumped = normalize(mix(bumped, canopyNormal(normal), turf * canopy));
  }

  Surface surface = surfaceAt(v_position, bumped);
  surface.albedo = albedo;
  surface.roughness = roughness;
#ifdef MATT
  surface.specular = 0.;
#else
  surface.specular = (1. - growth) * fadeOut(.7, .89, roughness);
#endif
  lightAsCanopy(surface, bumped, turf * canopy);
  // Under trees lie leaves and needles, and less of the sky shows.
  Broad broad = takeBroad(v_position);
  float cover = broad.cover;
  surface.albedo *= mix(vec3(1.), vec3(1.1, .85, .7), cover * growth);
  surface.ambient *= 1. - FOREST_SHADE * cover;
  takeGroundLight(surface);
  surface.sunVisibility = min(surface.sunVisibility, broad.detail.z) * broad.cloud;
  Light light = lightOn(surface);
  o_color = vec4(presentThrough(broad.haze, surface.albedo * light.diffuse + light.specular), 1.);
  if (u_debugView >= DEBUG_ALBEDO) o_color.rgb = debugColor(surface);
#ifdef HOLED
  // Last, so that the derivatives above are defined.
  if (isHole(v_position.xz)) discard;
#endif
}
