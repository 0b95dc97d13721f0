#include <scene>
#include <shade>
#include "./ripples.glsl"

uniform float u_surfaceLevel;
uniform vec3 u_shallowColor, u_deepColor;
in vec2 v_uv;
out vec4 o_color;

void main() {
  vec3 ray = viewRay(v_uv);
  float reach = sceneDepth(v_uv) * length(ray), depth = u_surfaceLevel - u_eye.y;
  ray = normalize(ray);

  Surface water = surfaceAt(vec3(u_eye.x, u_surfaceLevel + .05, u_eye.z), vec3(0., 1., 0.));
  water.albedo = mix(u_deepColor, u_shallowColor, exp(-depth * .3) * (.45 + .4 * ray.y));
  water.specular = 0.;
  vec3 murk = shade(water), seen;
  if (ray.y * reach > depth) {
    // The sky shows through a window overhead. At a lower angle, the surface mirrors the depths.
    reach = depth / ray.y;
    vec2 tilt = stillNormal(u_eye + ray * reach, 0.).xz * 6.;
    float window = smoothstep(.3, .75, ray.y + dot(tilt, ray.xz));
    seen = mix(murk * (1.5 + dot(tilt, ray.xz) * 3.), textureLod(u_sceneColor, v_uv + tilt * .1, 0.).rgb, window * .85);
  } else {
    vec3 tint = u_shallowColor / (max(u_shallowColor.r, max(u_shallowColor.g, u_shallowColor.b)) + 1e-4);
    seen = textureLod(u_sceneColor, v_uv, 0.).rgb * mix(vec3(1.), tint, .7);
  }
  o_color = vec4(mix(murk, seen, exp(-reach * .22)), 1.);
}
