// Tangent-space normal maps, as glTF defines them. For fragment shaders only.

// For a mesh without tangents: the way that U runs, and in w the side on which the picture's top lies, against V.
vec4 tangentFromUvs(vec3 normal, vec3 position, vec2 uv) {
  vec2 across = dFdx(uv), down = dFdy(uv);
  vec3 alongX = dFdx(position), alongY = dFdy(position);
  float side = across.x * down.y < across.y * down.x ? -1. : 1.;
  vec3 tangent = (alongX * down.y - alongY * across.y) * side, upward = (alongX * down.x - alongY * across.x) * side;
  return vec4(tangent, dot(cross(normal, tangent), upward) < 0. ? -1. : 1.);
}

// Leans a unit normal by a texel's red and green. Blue is rebuilt, so two-channel maps work too.
vec3 bumpedNormal(vec3 normal, vec4 tangent, vec2 texel, float scale) {
  vec3 level = tangent.xyz - normal * dot(normal, tangent.xyz);
  level *= inversesqrt(max(dot(level, level), 1e-30));
  vec2 slope = texel * 2. - 1.;
  float up = sqrt(max(1. - dot(slope, slope), 1e-4));
  return normalize((level * slope.x + cross(normal, level) * sign(tangent.w) * slope.y) * scale + normal * up);
}
