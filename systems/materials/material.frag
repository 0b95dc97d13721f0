// One pass of one material, on a prop, a character or a tuft. One with STAGES hands the light to combineStages(), which
// is compiled from them and placed before this file.
#include <shade>
#include <baked-light>
#include <blend-order>
#include <cutout>
#include "./glass.glsl"
#include "./maps.glsl"

uniform sampler2D u_lightmap, u_lightDirections;
uniform vec4 u_surface; // Roughness, metalness, specular, translucency.
uniform vec3 u_emissive;
uniform float u_cutoff, u_occlusionStrength, u_transmission;
uniform bool u_filters; // Tinted glass is drawn twice: to multiply what is behind it, then to add its own light.
uniform int u_capture;  // Which of an impostor's pictures a CAPTURE variant writes.
uniform float u_brightestEmission; // White, in its picture of emission.
out vec4 fragment;

#ifdef CUTOUT
float alphaOf(StageInputs inputs) {
  inputs.baseColor.a *= coverageScale();
  return cutoutAlpha(inputs);
}

float coverageOf(StageInputs inputs) { return edgeCoverage(alphaOf(inputs), u_cutoff); }
#endif

#ifndef DEPTH
float entityOpacity() {
#ifdef APPEARANCE
  return v_appearance.a;
#else
  return 1.;
#endif
}

vec3 emissionFactor() {
#if defined CAPTURE
  return u_emissive;
#elif defined APPEARANCE
  return v_appearance.r < -.5 ? u_emissive * u_emission * (-1. - v_appearance.r) : v_appearance.rgb;
#else
  return u_emissive * u_emission;
#endif
}

// `toLight` points to where the ambient light mostly comes from, and is longer the more it does.
void takeAmbient(inout Surface surface, inout vec3 toLight) {
#ifndef SKY_LIT
  surface.ambient = v_light.rgb;
  surface.sunVisibility = min(v_light.w, 1.);
  if (v_light.w > 1.) surface.ambient *= mix(1., daylightAt(v_position), v_light.w - 1.);
#endif
#ifdef LIGHTMAPPED
  if (v_light.w >= 0.) return;
  // W is -1. Dividing by it cancels llvmpipe's error in the perspective of centroid varyings, which is whole texels here.
  vec2 place = v_light.xy / -v_light.w;
  vec4 baked = textureLod(u_lightmap, place, 0.);
  surface.ambient = decodeLight(baked.rgb);
  surface.sunVisibility = baked.a;
#if defined NORMAL_UV || defined GLOSSY
  toLight = (textureLod(u_lightDirections, place, 0.).rgb * 255. - 128.) / 127.;
#endif
#endif
}

Surface readSurface(vec3 albedo, float mask, inout vec3 toLight) {
  float side = 1.;
#ifdef FLIP_BACK_NORMALS
  if (!gl_FrontFacing) side = -1.;
#endif
  vec3 normal = normalize(v_normal), factors = u_surface.xyw;
#ifdef VERTEX_SURFACE
  factors *= v_surface;
#endif
  Surface surface = surfaceAt(v_position, normal * side);
  surface.albedo = albedo;
  surface.roughness = factors.x;
#ifdef METALLIC
  surface.metallic = factors.y;
#endif
  surface.translucency = factors.z;
#ifdef MATT
  surface.specular = 0.;
#else
  surface.specular = u_surface.z * mask;
#endif
  surface.emission = emissionFactor();
  takeAmbient(surface, toLight);

#ifdef NORMAL_UV
  float unbumped = 1. + max(dot(surface.normal, toLight), 0.);
  surface.normal = bumped(normal, side);
#ifdef SKY_LIT
  surface.ambient = skyAmbient(surface.normal) * daylightAt(v_position);
#else
  surface.ambient *= max(1. + dot(surface.normal, toLight), 0.) / unbumped;
#endif
#endif
#ifdef METALLICROUGHNESS_UV
  vec3 texel = texture(u_metallicRoughnessMap, transformed(u_metallicRoughnessTransform, METALLICROUGHNESS_UV)).rgb;
  surface.roughness *= texel.g;
  surface.metallic *= texel.b;
#endif
#ifndef TRANSMISSION_MAP
  surface.ambient *= mix(1., readOcclusion(), u_occlusionStrength);
#endif
#ifdef EMISSIVE_UV
  surface.emission *= texture(u_emissiveMap, transformed(u_emissiveTransform, EMISSIVE_UV)).rgb;
#endif
  return surface;
}

// The glint of a baked lamp or window. Light from a wide arc makes a wider, fainter one.
vec3 bakedHighlight(Surface surface, vec3 toLight) {
#if defined GLOSSY && defined LIGHTMAPPED
  if (v_light.w < 0.) {
    float focus = min(length(toLight), 1.), roughness = mix(1., surface.roughness, focus);
    float glint = highlight(surface.normal, normalize(u_eye - v_position), toLight / max(focus, 1e-3), roughness);
    return mix(vec3(.04), surface.albedo, surface.metallic) * surface.ambient * (surface.specular * focus * focus * glint);
  }
#endif
  return vec3(0.);
}

#ifdef STAGES
vec3 unlitColor(vec3 light, float alpha) {
  if (u_linear == 0.) return encodeDisplay(light);
#if defined EXACT_COLOR && defined SORTED
  // Exact where it hides what is behind. Elsewhere its undone white would swamp that.
#ifdef FADED
  alpha = 1.;
#endif
  return mix(light, fromDisplay(encodeDisplay(light)), pow(alpha * entityOpacity(), 16.));
#elif defined EXACT_COLOR
  return fromDisplay(encodeDisplay(light));
#else
  return light;
#endif
}

vec4 throughStages(StageInputs inputs, Surface surface, vec3 toLight) {
  inputs.lightmap = vec4(surface.ambient, surface.sunVisibility);
#ifndef UNLIT
  Light light = lightOn(surface);
  inputs.lightmap.rgb *= 1. - surface.metallic;
#ifdef READS_LIGHTMAP
  light.diffuse -= inputs.lightmap.rgb;
#endif
  inputs.diffuse.rgb *= light.diffuse;
  inputs.specular.rgb = light.specular + bakedHighlight(surface, toLight);
#endif
  vec4 result = combineStages(inputs);
#ifndef LATER_PASS
  result.rgb += surface.emission;
#endif

#ifdef PRESENTED
  vec3 color = present(result.rgb, v_position);
#else
  vec3 color = unlitColor(max(result.rgb, 0.), saturate(result.a));
#endif
#ifndef LATER_PASS
  if (u_debugView >= DEBUG_ALBEDO) color = debugColor(surface);
#endif
  return vec4(color, saturate(result.a));
}
#endif

#ifdef GLASS
vec4 throughGlass(Surface surface, vec4 baseColor) {
  float transmission = u_transmission;
#ifdef TRANSMISSION_MAP
  transmission *= readOcclusion();
#endif
  Glass glass = lightGlass(surface, baseColor.a * v_color.a, transmission);
  // Where the texture has no alpha at all there is no glass, as in a broken pane.
  float presence = saturate(baseColor.a * 16.) * entityOpacity();
  if (u_filters) return vec4(mix(vec3(1.), u_linear > 0. ? glass.through : encodeDisplay(glass.through), presence), 1.);
  // What is behind has its haze already, so only the share that is hidden takes more.
  float hidden = max(1. - dot(glass.through, vec3(1. / 3.)), .01);
  vec3 color = u_debugView >= DEBUG_ALBEDO ? debugColor(surface) : present(glass.light / hidden, v_position);
  return vec4(color, 1.) * (hidden * presence);
}
#endif

#ifdef CAPTURE
// The surface before it is lit, as CAPTURE in systems/impostors/atlas.ts lists its pictures.
vec4 captured(Surface surface) {
  if (u_capture == 0) return vec4(surface.albedo, 1.);
  if (u_capture == 2) return vec4(surface.emission / u_brightestEmission, 1.);
  // Occlusion is the normal's length.
  float open = max(mix(1., readOcclusion(), u_occlusionStrength), .15);
  if (u_capture == 1) return vec4(surface.normal * (open * .5) + .5, 1. - gl_FragCoord.z);
  return vec4(surface.roughness, surface.specular, surface.translucency, .5 + .5 * surface.metallic);
}
#endif

// What to write for a colour and its alpha, given how this pass blends.
vec4 forBlending(vec4 color, float coverage) {
#if defined LATER_PASS
  return mix(UNCHANGED, color, entityOpacity());
#elif defined FADED
  return vec4(color.rgb, 1.) * entityOpacity();
#elif defined SORTED
  return vec4(color.rgb, 1.) * (color.a * entityOpacity());
#elif defined CUTOUT && !defined PREPASS
  return vec4(color.rgb, cutOut(coverage));
#else
  return vec4(color.rgb, 1.);
#endif
}
#endif

void main() {
  float mask, coverage = 1.;
  vec4 baseColor = readBaseColor(mask);
  StageInputs inputs = StageInputs(v_color, vec4(0., 0., 0., 1.), v_color, baseColor, vec4(1.), v_uv0, v_uv1);

#ifdef DEPTH
  fragment = vec4(0.);
  if (alphaOf(inputs) < u_cutoff) discard;
#else
#ifdef PREPASS
  if (u_prepass) {
#ifdef CUTOUT
    coverage = cutOut(coverageOf(inputs));
#endif
#ifdef SORTED
    if (isAcrossWater(v_position.y)) discard;
#endif
    fragment = vec4(coverage);
    return;
  }
#elif defined CUTOUT
  coverage = coverageOf(inputs);
#endif

  vec3 toLight = vec3(0., .4, 0.);
  Surface surface = readSurface(baseColor.rgb * v_color.rgb, mask, toLight);
#if defined CAPTURE
  fragment = captured(surface);
  if (coverage < .5) discard;
#elif defined STAGES
  fragment = forBlending(throughStages(inputs, surface, toLight), coverage);
#else
  surface.emission += bakedHighlight(surface, toLight);
#ifdef GLASS
  fragment = throughGlass(surface, baseColor);
#else
  fragment = forBlending(vec4(shade(surface), baseColor.a * v_color.a), coverage);
#endif
#endif

#if defined CUTOUT && defined LATER_PASS
  if (coverage < .5) discard;
#endif
#ifdef SORTED
  if (isAcrossWater(v_position.y)) discard;
#endif
#endif
}
