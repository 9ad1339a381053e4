// Pictures and fields.
uniform sampler2D picture;

in vec2 vPlace;
out vec4 fragment;

void main() {
  fragment = texture(picture, vPlace);
}
