// A character whose triangles are a few pixels across has several times as many fragments as vertices, so it is lit here.
#include <shade>
#include "./skinning.glsl"

uniform vec3 u_emissive;
uniform mat3 u_baseColorTransform;

// The light that reaches the eye. With a picture, it is v_light + v_picturedLight * texel.
centroid out vec3 v_light;
#ifdef BASECOLOR_UV
centroid out vec3 v_picturedLight;
out vec2 v_uv;
#endif

void main() {
  Instance character = thisInstance();
  float side;
  Vertex vertex = placeVertex(character, side);
  vec3 ray = vertex.position - u_eye;
  float away = length(ray);

  Surface surface = surfaceAt(vertex.position, vertex.normal);
  surface.albedo = vertexColor().rgb * tintOf(character);
  surface.roughness = roughnessAndMetalness().x;
  surface.metallic = roughnessAndMetalness().y;
  vec4 ambient = ambientOn(character, vertex.normal);
  if (ambient.w <= 1.) {
    surface.ambient = ambient.rgb;
    surface.sunVisibility = ambient.w;
  }
  Light light = lightOn(surface);
  vec3 pictured = surface.albedo * light.diffuse, plain = light.specular + u_emissive * u_emission;

#ifdef BASECOLOR_UV
  // A metal's highlights take its colour.
  pictured += light.specular * surface.metallic;
  plain -= light.specular * surface.metallic;
  v_light = applyHaze(plain, vertex.position, ray / away, away);
  v_picturedLight = applyHaze(plain + pictured, vertex.position, ray / away, away) - v_light;
  v_uv = (u_baseColorTransform * vec3(vertex.uv, 1.)).xy;
#else
  v_light = applyHaze(plain + pictured, vertex.position, ray / away, away);
#endif
}
