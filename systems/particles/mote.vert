// A mote has no state: where it is follows from its number and its emitter's age. index.ts lays out the attributes.
#include <shade>
#include <blend-order>
#include <ground>
#include <hash>

layout(location = 0) in vec4 a_place;    // Position, share of its present lifetime.
layout(location = 1) in vec4 a_box;      // Half sides, life.
layout(location = 2) in vec4 a_velocity; // Velocity, drift.
layout(location = 3) in vec4 a_color;    // Colour, opacity.
layout(location = 4) in vec4 a_look;     // Size, growth, glow, shape.
layout(location = 5) in vec4 a_motion;   // Swirl, scatter, fall, flags.
layout(location = 6) in vec4 a_batch;    // First mote, motes in all, seed, lifetimes before it.

out vec2 v_corner;
// The same at every corner.
out vec4 v_color;
out float v_shape;

const int ONCE = 1, ON_GROUND = 2, EVERYWHERE = 4;
// Smaller motes are drawn this large and fainter, so that they do not flicker.
const float MIN_PIXELS = 1.5;
// The share of its life that a trail reaches back.
const float TRAIL_LENGTH = .6;

void main() {
  int flags = int(a_motion.w), shape = int(a_look.w);
  int quad = int(a_batch.x) + gl_VertexID / 6;
  float number = float(shape == TRAIL ? quad / LINKS : quad), life = a_box.w;
  v_corner = vec2((ivec2(0x16, 0x34) >> (gl_VertexID % 6)) & 1) * 2. - 1.;
  vec3 own = hash3(uvec3(number, a_batch.z, 0u));
  float lives = a_place.w;
  // Births are evenly spaced, or for a burst, deaths are a little spread.
  lives = (flags & ONCE) != 0 ? min(lives * (1. + .4 * number / a_batch.y), 1.) : lives + (number + own.x * .6) / a_batch.y;
  float t = (flags & ONCE) != 0 ? lives : fract(lives);
  uint generation = uint(a_batch.w + lives - t + .5) % uint(GENERATIONS);
  uvec3 birth = uvec3(number, a_batch.z, 1u + 2u * generation);
  vec3 spot = hash3(birth) * 2. - 1., luck = hash3(birth + uvec3(0u, 0u, 1u));
  float opacity = a_color.a * smoothstep(0., (flags & ONCE) != 0 ? .04 : .2, t) * fadeOut(.55, 1., t);
  // A quad must go whole, and the ends of a trail's differ in what follows.
  bool isSpent = number >= a_batch.y || opacity < .004;
  if (shape == TRAIL) {
    // Each end is where the mote was a little earlier.
    float behind = (float(quad % LINKS) + .5 - .5 * v_corner.x) / float(LINKS);
    t -= min(t, TRAIL_LENGTH) * behind;
    v_corner.x = 1. - 2. * behind;
  }
  float seconds = t * life;

  vec3 velocity = a_velocity.xyz + vec3(u_wind.x, 0., u_wind.y) * u_windStrength * a_velocity.w;
  float up = luck.x * 2. - 1., bearing = luck.y * 2. * PI;
  vec3 flung = vec3(cos(bearing), 0., sin(bearing)) * sqrt(1. - up * up) + vec3(0., up, 0.);
  vec3 offset = spot * a_box.xyz + velocity * seconds;
  vec3 swirlRate = 1. + own * 1.5, swirled = seconds * swirlRate + luck * 2. * PI;
  offset += sin(swirled) * a_motion.x;
  flung *= (.7 + .3 * luck.z) * a_motion.y;
  offset += flung * (1. - pow(1. - t, 4.));
  offset.y -= a_motion.z * t * t;

  vec3 position = a_place.xyz + offset;
  if ((flags & EVERYWHERE) != 0) {
    vec2 near = mod(position.xz - u_eye.xz, a_box.xz * 2.) - a_box.xz;
    position.xz = u_eye.xz + near;
    opacity *= fadeOut(.7, 1., length(near / a_box.xz));
  }
  if ((flags & ON_GROUND) != 0) position.y = max(groundHeight(position.xz), u_waterLevel) + a_box.y + offset.y + .15;

  float distance = length(position - u_eye);
  float size = a_look.x * mix(1., a_look.y, 1. - (1. - t) * (1. - t)) * (shape == RING || shape == RIPPLE ? 1. : .7 + .6 * own.y);
  if (shape == STAR) size *= .75 + .25 * sin(seconds * 11. + own.z * 20.);
  float drawn = max(size, MIN_PIXELS * distance / u_pixelsPerMetre);
  // Those at the lens would fill the screen.
  opacity *= size / drawn * (shape == RIPPLE ? 1. - t : smoothstep(size * 2., size * 4. + .8, distance));
  if (shape == TRAIL) opacity *= smoothstep(size * 15., size * 50., distance);
  // The camera moves through a field of them, and a glowing one swells into a blob well before that.
  if ((flags & EVERYWHERE) != 0) opacity *= mix(1., smoothstep(size * 30., size * 70., distance), saturate(a_look.z));
  if (isSpent || (shape == TRAIL ? isAcrossWater(a_place.y) : opacity < .004 || isAcrossWater(position.y))) {
    gl_Position = vec4(2., 2., 2., 1.);
    return;
  }

  vec3 toEye = (u_eye - position) / distance;
  vec3 right = normalize(vec3(u_viewProjection[0].x, u_viewProjection[1].x, u_viewProjection[2].x));
  vec3 above = normalize(vec3(u_viewProjection[0].y, u_viewProjection[1].y, u_viewProjection[2].y));
  vec2 corner = v_corner * drawn;
  if (shape == PETAL) {
    float spin = seconds * (own.z - .5) * 12. + bearing;
    corner.y *= .25 + .5 * abs(sin(seconds * 5. + own.x * 9.));
    corner = mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * corner;
  }
  if (shape == STREAK || shape == TRAIL) {
    velocity += (flung * 4. * pow(1. - t, 3.) - vec3(0., 2. * a_motion.z * t, 0.)) / life;
    if (shape == TRAIL) velocity += cos(swirled) * swirlRate * a_motion.x;
    right = shape == TRAIL ? vec3(0.) : velocity * .16 / drawn;
    above = normalize(cross(toEye, velocity) + 1e-6);
  }
  if (shape == RIPPLE) {
    right = vec3(1., 0., 0.);
    above = vec3(0., 0., 1.);
  }
  gl_Position = u_viewProjection * vec4(position + right * corner.x + above * corner.y, 1.);

  // Lit from any side, and brightest against the sun.
  Surface surface = surfaceAt(position, vec3(0., 1., 0.));
  surface.albedo = a_color.rgb * saturate(1. - a_look.z);
  surface.emission = a_color.rgb * (a_look.z * 1.4 / u_exposure);
  surface.specular = 0.;
  surface.translucency = .35;
  vec3 color = shade(surface);
  // Premultiplied: what glows hides less of what is behind it.
  v_color = vec4(color, 1. - saturate(a_look.z) * .25) * opacity;
  v_shape = a_look.w;
}
