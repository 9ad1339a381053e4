// Dear ImGui's triangles and all text. The texture holds coverage.
uniform sampler2D picture;

in vec2 vPlace;
in vec4 vColor;
out vec4 fragment;

void main() {
  fragment = vec4(vColor.rgb, vColor.a * texture(picture, vPlace).r);
}
