// What an impostor is made of, for whichever shader lights it.
#define ON_TERRAIN
#include <shade>
#include "../props/copy.glsl"
#include "./varyings.glsl"

// `normal` is shorter than 1 where it is a mean of many, and then takes less light, as they do on average.
Surface impostorSurface(int impostor, vec3 position, vec3 normal, vec3 albedo) {
  vec4 finish = impostorTexel(impostor, 3);
  Surface surface = surfaceAt(position, normal);
  surface.albedo = albedo;
  surface.roughness = finish.x;
  surface.specular = finish.y;
  surface.translucency = finish.z;
  surface.metallic = finish.w;
#ifdef SUN_SHADOWS
  // Far cascades are too coarse for a model to shade its own lee side.
  surface.sunVisibility = 1. - .6 * smoothstep(180., 900., distance(position, u_eye)) * fadeOut(-.2, .7, dot(normal, u_sunDirection));
#endif
  return surface;
}
