// Baked light on the ground round props, for terrain and grass.
#include <shade>

// From above: all light but direct sun on ground that faces up (irradiance / π), and sun visibility in alpha.
uniform sampler2D u_groundLight;

void takeGroundLight(inout Surface surface) {
  vec2 uv = surface.position.xz * u_groundLightRect.zw + u_groundLightRect.xy;
  vec2 inside = min(uv, 1. - uv);
  float share = saturate(min(inside.x, inside.y) * 16.);
  if (share <= 0.) return;
  vec4 baked = textureLod(u_groundLight, uv, 0.);
  surface.ambient = mix(surface.ambient, baked.rgb, share);
  surface.sunVisibility = mix(1., baked.a, share);
}
