// A blade is a strip of 4, 2 or 1 segments that ends in a point. It is lit here, at its vertices: blades are a few
// pixels wide and many deep, so the fragment shader must do nothing.
#include "./plant.glsl"

uniform int u_segments;
uniform vec2 u_segmentRanges;  // Metres by which a blade has two segments, and one.
uniform vec4 u_shapes[SPECIES];     // Height, width, bend, patchiness.
uniform vec4 u_rootColors[SPECIES]; // And the species's share.
uniform vec3 u_tipColors[SPECIES];
centroid out vec3 v_color;

const float CLUMP_SIZE = .62;

int speciesOf(Plant plant, float pick) {
  // One pass: each species takes the place of those before it with its own share of the chance so far.
  int chosen = 0;
  float total = u_rootColors[0].w;
  if (SPECIES > 1 && u_shapes[0].w > 0.) total *= patchDensity(plant.root.xz, 0., u_shapes[0].w);
  for (int species = 1; species < SPECIES; species++) {
    float share = u_rootColors[species].w * patchDensity(plant.root.xz, float(species), u_shapes[species].w);
    total += share;
    if (fract(pick * float(species * 6 - 5)) * total < share) chosen = species;
  }
  return chosen;
}

// Rows slide together with distance, so a blade has its simpler shape before its tile switches to it.
float rowHeight(int row, float distance) {
  if (row == u_segments) return 1.;
  float along = float(row) / float(u_segments);
  vec2 merged = smoothstep(.6, 1., distance / u_segmentRanges);
  return mix(along, floor(along * 2.) * .5, merged.x) * (1. - merged.y);
}

// Seen at a low angle across thick grass, a blade's foot is behind its neighbours, and is not worth drawing.
float hiddenShare(Plant plant, vec4 shape, vec3 toEye) {
#ifdef EXHAUSTIVE
  return 0.;
#endif
  // Metres of this grass that stop about nine rays in ten.
  float screen = 4.4 * sqrt(plant.spacing) * TILE_SIZE * TILE_SIZE / (u_scatter.x * shape.y);
  float share = 1. - screen * dot(plant.groundNormal, toEye) / (shape.x * plant.growth);
  share = clamp(share, 0., .4) * saturate(plant.distance / screen - 1.5);
  return share > 0. ? share * growthAt(plant.root.xz + toEye.xz * screen, plant.root.y) : 0.;
}

void main() {
  int corners = u_segments * 2 + 1, number = gl_VertexID / corners, corner = gl_VertexID - number * corners;
  Plant plant;
  if (!placePlant(number, -1., plant)) {
    gl_Position = OFF_SCREEN;
    return;
  }
  vec4 own = plant.own;
  int species = speciesOf(plant, own.x);
  vec4 shape = u_shapes[species];

  // Blades of a clump share a height and a hue, and fan out from its middle.
  vec2 inClumps = plant.root.xz / CLUMP_SIZE + (own.yz - .5) * .8;
  vec4 clump = unpackHash(hashCell(ivec2(floor(inClumps))));
  vec2 outward = fract(inClumps) - .5 + (clump.xy - .5) * .7 + (plant.random.zw - .5) * .9;
  float height = shape.x * plant.growth * (.55 + .4 * clump.z + .3 * own.w);

  float far = smoothstep(u_canopyFade.x, u_canopyFade.y, plant.distance);
  // The field is combed in slow swirls, which reads as softer than blades that point every way.
  vec2 combed = (plant.drifts.yx - .5) * 5.;
  vec3 toEye = (u_detailEye - plant.root) / plant.distance;
  float facingEye = dot(plant.groundNormal, toEye);
  // Seen from above, an upright blade is a dot, so far ones lie over more.
  float overhead = smoothstep(.35, .9, toEye.y) * smoothstep(.3, 1.5, plant.distance / u_canopyFade.x);
  vec2 lean = (outward * (2.1 - 1.3 * far + 2. * overhead) + combed) * shape.z + bendOf(plant);
  // Just over a crest there is no ground behind the blades, so they stand whole and close ranks.
  float skyline = fadeOut(-.01, .012, facingEye);
  float along = max(rowHeight(corner >> 1, plant.distance), hiddenShare(plant, shape, toEye) * (1. - skyline));
  vec3 position = plant.root + stemPoint(plant, lean, along) * height;

  // Turned part of the way to the eye, so that none is seen edge-on.
  vec2 across = normalize(vec2(-outward.y, outward.x) + 1e-4);
  vec2 square = normalize(cross(toEye, plant.up + vec3(lean.x, 0., lean.y) * overhead * 2.).xz + 1e-4);
  across = normalize(across * (dot(across, square) < 0. ? -1. : 1.) + square * (.25 + far + overhead));
  float width = shape.y * pow(plant.spacing, WIDENING) * plant.presence * min(.3 + .8 * plant.growth, 1.);
  width *= 1. + skyline * saturate(plant.spacing * .4 - .4) - .3 * overhead;
  // Near by, it narrows to a stalk at the soil.
  float stalk = mix(.35, 1., max(saturate(along * 4.), smoothstep(.5, 1., plant.distance / u_segmentRanges.x)));
  float side = float(corner & 1) - .5;
  position.xz += across * side * width * stalk * (1. - along * along);
  gl_Position = u_viewProjection * vec4(position, 1.);

  vec3 bladeNormal = vec3(outward.x, 0., outward.y) + vec3(across.x, 0., across.y) * side * .5;
  Surface surface = plantSurface(plant, position, normalize(plant.up + bladeNormal * .4 * (1. - far)));
  vec3 color = mix(u_rootColors[species].rgb, u_tipColors[species], along);
  color *= 1. + (clump.w - .5) * vec3(.4, .26, .1) + (own.y - .5) * .12;
  // Roots lie in their neighbours' shade.
  color *= mix(.4, 1., saturate(along * 1.6 + 1. - plant.growth + overhead * .5));
  vec3 fromAfar = u_canopy.rgb * (.8 + .45 * along) + (u_tipColors[species] - u_tipColors[0]) * along * .4;
  surface.albedo = mix(color, fromAfar * (.88 + .24 * clump.w), far) * meadowTint(plant.drifts, plant.gust, plant.distance);
  surface.translucency *= mix(.35 + along, 1., far);
  v_color = shade(surface);
}
