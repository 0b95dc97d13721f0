// The one contract between a surface and the light: start from surfaceAt(), fill in what you know, call shade().
// It works in a vertex shader as well as in a fragment shader.
#include <reflection>
#include <shadow>
#include <live-lights>

struct Surface {
  vec3 position;
  vec3 normal;         // Unit length.
  vec3 albedo;         // Linear.
  float roughness;     // Perceptual, as in glTF.
  float metallic;
  float specular;      // Scales highlights and reflections: 0 is matt.
  float translucency;  // Share of direct light that comes through from behind, as on a leaf.
  vec3 emission;       // Added as it is. Multiply a material's by u_emission.
  vec3 ambient;        // All but the sun's and live lights' direct light, as irradiance / π: the open sky, or a lightmap or probe.
  float sunVisibility; // Baked shadow.
};

Surface surfaceAt(vec3 position, vec3 normal) {
  return Surface(position, normal, vec3(.5), .9, 0., 1., 0., vec3(0.), skyAmbient(normal) * daylightAt(position), 1.);
}

// GGX, with Kelemen and Szirmay-Kalos's visibility term. Times π, because lights here are irradiance / π.
// It is multiplied through by the squared length of the halfway vector, which then needs no root.
float highlight(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
  float alpha = max(roughness * roughness, .02), halfway = 2. + 2. * dot(toLight, toEye);
  float cosine = max(dot(normal, toLight) + dot(normal, toEye), 0.);
  float spread = max(cosine * cosine * (alpha * alpha - 1.) + halfway, halfway * alpha * alpha + 1e-9);
  return alpha * alpha * halfway * halfway / (spread * spread * max(halfway, .4));
}

// The steps of shade(), for materials that combine them in their own way.
struct Light {
  vec3 diffuse;  // Multiplies the albedo.
  vec3 specular; // Added.
};

// The live lights on a white surface: wholly diffuse, and wholly specular.
Light gatherLiveLights(Surface surface, vec3 toEye) {
  Light sum = Light(vec3(0.), vec3(0.));
#ifdef LIVE_LIGHTS
  uvec2 list = lightListAt(surface.position);
  if (list.x == list.y) return sum;
  float alpha = max(surface.roughness * surface.roughness, .02), facingEye = dot(surface.normal, toEye);
  float through = surface.translucency * .5, leastFacing = through * -1e9;
  for (uint entry = list.x; entry < list.y; entry++) {
    int light = lightAt(entry);
    vec4 place = u_lightPlaces[light];
    vec3 offset = place.xyz - surface.position;
    float squared = dot(offset, offset), reached = squared * place.w, window = 1. - reached * reached;
    float facing = dot(surface.normal, offset);
    if (window <= 0. || facing <= leastFacing) continue;

    float nearness = inversesqrt(squared + 1e-6), share = window * window;
    facing = saturate(facing * nearness);
    if (place.w < 0.) {
      share *= lightPassed(light, surface.position, facing > 0. ? surface.normal : offset * nearness, offset, nearness);
      if (share == 0.) continue;
    }
    vec4 color = u_lightColors[light];
    share *= min(nearness * nearness, color.w);
    sum.diffuse += color.rgb * (share * (facing * (1. - through) + through));
    if (surface.specular <= 0.) continue;
    // highlight(), less what is the same for every light.
    float halfway = 2. + 2. * dot(offset, toEye) * nearness, cosine = facing + facingEye;
    float spread = cosine * cosine * (alpha * alpha - 1.) + halfway;
    sum.specular += color.rgb * (share * facing * halfway * halfway / (spread * spread * max(halfway, .4) + 1e-9));
  }
  sum.specular *= alpha * alpha;
#endif
  return sum;
}

// Where a mesh's triangles are a few pixels across, it has several times as many fragments as vertices. Such a mesh can
// gather the live lights at its vertices, for a `share` of their light that is the same at all of them.
#if defined LIVE_LIGHTS && defined LIGHTS_VERTICES
#ifdef VERTEX
// Diffuse light, and the share. Above 1, the rest is the highlight, as a multiple of that light.
centroid out vec4 v_liveLight;

void lightVertex(Surface surface, float share) {
  v_liveLight = vec4(0., 0., 0., share);
  if (share == 0. || u_gridSize.x == 0u) return;
  Light sum = gatherLiveLights(surface, normalize(u_eye - surface.position));
  v_liveLight.rgb = sum.diffuse;
  if (share == 1.) v_liveLight.w += dot(sum.specular, vec3(1.)) / (dot(sum.diffuse, vec3(1.)) + 1e-6);
}
#else
centroid in vec4 v_liveLight;
#endif
#endif

// What the live lights alone give.
Light liveLightOn(Surface surface, vec3 toEye) {
#if defined LIVE_LIGHTS && defined LIGHTS_VERTICES && defined FRAGMENT
  float share = gl_FrontFacing ? v_liveLight.w : 0.;
  Light sum = Light(v_liveLight.rgb, v_liveLight.rgb * max(share - 1., 0.));
  if (share < .999) {
    sum = gatherLiveLights(surface, toEye);
    sum.diffuse = mix(sum.diffuse, v_liveLight.rgb, share);
  }
#else
  Light sum = gatherLiveLights(surface, toEye);
#endif
  return Light(sum.diffuse * (1. - surface.metallic), sum.specular * surface.specular * mix(vec3(.04), surface.albedo, surface.metallic));
}

// Sunlight thrown back by the land. It reaches a surface as far as the sky's blue does, so it keeps out of rooms.
vec3 bounceOn(Surface surface, float away) {
  float blue = surface.ambient.b * surface.ambient.b, skyBlue = u_zenith.b + u_fill.b + 1e-3;
  // What the sun lights is on the side away from it, and low down: walls turn warm, and the ground stays cool.
  float facing = 1.05 - .4 * (dot(surface.normal.xz, u_sunDirection.xz) + surface.normal.y);
  // Leaves take it from both sides. From above comes more of the sky's own colour, as from bright haze and cloud.
  vec3 light = u_sunBounce * (facing + surface.translucency * 1.5) + u_zenith * (u_sunBounce.g * (1. + surface.normal.y));
  // Far shade is left deep and blue, which gives a view its shapes.
  return light * (blue / ((blue + .015 * skyBlue * skyBlue) * (1. + away * .022)));
}

// The surroundings and the sun, as a surface reflects them. `direct` is the share of the sun's light that falls on it.
vec3 mirroredOn(Surface surface, vec3 toEye, float direct) {
  vec3 f0 = vec3(.04) + (surface.albedo - .04) * surface.metallic;
  float grazing = 1. - saturate(dot(surface.normal, toEye)), squared = grazing * grazing;
  vec3 fresnel = f0 + clamp(1. - surface.roughness - f0, 0., 1.) * (squared * squared * grazing);
  vec3 mirrored = fresnel * mirroredAt(surface.position, surface.normal, reflect(-toEye, surface.normal), surface.roughness, surface.ambient);
  if (direct > 0.) mirrored += f0 * u_sunColor * (direct * highlight(surface.normal, toEye, u_sunDirection, surface.roughness));
  return mirrored;
}

Light lightOn(Surface surface) {
  float contact = contactShadow(surface.position);
  surface.ambient *= contact;
  vec4 ray = rayTo(surface.position);
  vec3 toEye = -ray.xyz;
  float facing = dot(surface.normal, u_sunDirection);
  float sunlit = 0.;
  if (facing > 0. || surface.translucency > 0.)
    sunlit = sunlightAt(surface.position, facing > 0. ? surface.normal : u_sunDirection, surface.sunVisibility);
  // It gives way to the sun itself, so that what is lit keeps its colour.
  float inShade = 1. - sunlit * saturate(facing * 2.5 + surface.translucency);
  if (u_sunBounce.g * inShade > 0.) surface.ambient += bounceOn(surface, ray.w) * inShade;

  float direct = sunlit * saturate(facing);
  vec3 diffuse = surface.ambient + u_sunColor * direct;
  if (surface.translucency * sunlit > 0.) {
    // Light that has come through a leaf has been tinted twice, and is brightest looking toward the sun.
    float behind = .5 - .5 * dot(toEye, u_sunDirection);
    diffuse += u_sunColor * (surface.translucency * sunlit * (.25 + behind * behind * behind)) * (.4 + surface.albedo * 1.6);
  }
  Light light = Light((1. - surface.metallic) * diffuse, vec3(0.));
  if (surface.specular > 0.) light.specular = surface.specular * mirroredOn(surface, toEye, direct);
#ifdef LIVE_LIGHTS
  // Last, when least is left to hold in registers.
  if (u_gridSize.x == 0u) return light;
  Light lamps = liveLightOn(surface, toEye);
  // Most lamps cast no shadow of their own.
  light.diffuse += lamps.diffuse * (.3 + .7 * contact);
  light.specular += lamps.specular;
#endif
  return light;
}

// What to write for light that leaves `position` toward the eye.
vec3 present(vec3 light, vec3 position) {
  vec4 ray = rayTo(position);
  return encodeScene(applyHaze(light, position, ray.xyz, ray.w));
}

// The steps of present(), for a mesh that takes the first at its vertices: the light that the air adds, and the share
// of a surface's own that it lets through.
vec4 hazeAt(vec3 position) {
  vec4 ray = rayTo(position);
  vec3 added = applyHaze(vec3(0.), position, ray.xyz, ray.w);
  return vec4(added, applyHaze(vec3(1.), position, ray.xyz, ray.w).g - added.g);
}

vec3 presentThrough(vec4 haze, vec3 light) { return encodeScene(light * haze.a + haze.rgb); }

vec3 debugColor(Surface surface) {
  return u_debugView == DEBUG_ALBEDO ? encodeDisplay(surface.albedo) : surface.normal * .5 + .5;
}

vec3 shade(Surface surface) {
  if (u_debugView >= DEBUG_ALBEDO) return debugColor(surface);
  Light light = lightOn(surface);
  return present(surface.albedo * light.diffuse + light.specular + surface.emission, surface.position);
}
