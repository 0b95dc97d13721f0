#include <scene>
#include "./gain.glsl"

uniform vec2 u_band;
uniform float u_seconds;
out vec4 o_gain;

// One fragment does it all, so it asks for a batch of texels before it waits for any.
const int SAMPLES = 256, BATCH = 16;
// The eye makes up only part of the difference, or night would look like day.
const float SHARE = .7, MOST_DOWN = -.7, MOST_UP = 1.;

void main() {
  float sum = 0.;
  for (int first = 0; first < SAMPLES; first += BATCH) {
    vec3 texels[BATCH];
    for (int i = 0; i < BATCH; i++) {
      // Roberts's R2 sequence, drawn in toward the middle of the picture.
      vec2 at = fract(.5 + float(first + i) * vec2(.7548777, .5698403)) - .5;
      texels[i] = textureLod(u_sceneColor, .5 + at * (.6 + .8 * abs(at)), 0.).rgb;
    }
    for (int i = 0; i < BATCH; i++) sum += log2(dot(storedLight(texels[i]), EYE_RESPONSE) + .002);
  }
  float mean = exp2(sum / float(SAMPLES)), now = gainInStops();
  float goal = clamp(log2(clamp(mean, u_band.x, u_band.y) / mean) * SHARE, MOST_DOWN, MOST_UP);
  // Glare passes sooner than gloom does.
  o_gain = packedGain(mix(goal, now, exp(-u_seconds * (goal < now ? 1.6 : .7))));
}
