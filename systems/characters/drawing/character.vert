// Hands a character's vertex to material.frag.
#include <shade>
#include "./skinning.glsl"
#include "../../materials/appearance.glsl"

uniform int u_materialCount;
uniform float u_vertexLitPixel; // In the model's metres. Under larger pixels, live lights are gathered at its vertices.
uniform vec4 u_surface;

void main() {
  Instance character = thisInstance();
  float side;
  Vertex vertex = placeVertex(character, side);
#ifndef SOLID
  v_position = vertex.position;
  v_color = vertexColor();
#ifdef UV0
  v_uv0 = vertex.uv;
#endif
#if defined UV1 || defined UV2
  takeLaterUvs(vertexLaterUvs());
#endif
#endif
#ifdef APPEARANCE
  int appearanceEnd = character.firstShape - (character.hasProbe ? 4 : 0);
  takeAppearance(u_lists, appearanceEnd - u_materialCount * APPEARANCE_TEXELS, vertexMaterial());
#endif

#ifndef DEPTH
  v_normal = vertex.normal;
  v_surface = vec3(roughnessAndMetalness(), 1.);
  v_color.rgb *= tintOf(character);
#ifndef SKY_LIT
  v_light = ambientOn(character, vertex.normal);
#endif
#if defined LIVE_LIGHTS && defined LIGHTS_VERTICES
  Surface surface = surfaceAt(vertex.position, vertex.normal);
  surface.roughness = u_surface.x * v_surface.x;
  surface.translucency = u_surface.w;
  float pixel = distance(character.position, u_eye) / (u_pixelsPerMetre * abs(character.scale.y));
  lightVertex(surface, smoothstep(.9, 1.1, pixel / u_vertexLitPixel));
#endif
#ifdef TANGENTS
  v_tangent = vec4(vertex.tangent, tangentSide() * side);
#endif
#endif
}
