#include "ui/renderer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "shaders.h"

namespace converge {
namespace {

constexpr const char* kPreamble = "#version 300 es\nprecision highp float;\n";

void attachShader(GLuint program, GLenum type, std::initializer_list<const char*> sources) {
  const GLuint shader = glCreateShader(type);
  glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.begin(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

const void* byteOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): GL's way
}

template <class Items>
void upload(GLenum target, const Items& items) {
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(items[0])),
               std::to_address(items.begin()), GL_STREAM_DRAW);
}

std::array<float, 4> components(Color color) {
  return {color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F};
}

}  // namespace

Renderer::Pipeline::Pipeline(const char* vertexShader, const char* fragmentShader, int extraFloats)
    : program(glCreateProgram()) {
  attachShader(program, GL_VERTEX_SHADER, {kPreamble, kShader_common_vert, vertexShader});
  attachShader(program, GL_FRAGMENT_SHADER, {kPreamble, fragmentShader});
  glLinkProgram(program);
  canvasSize = glGetUniformLocation(program, "canvasSize");
  pixelRatio = glGetUniformLocation(program, "pixelRatio");

  glGenVertexArrays(1, &vertexArray);
  glGenBuffers(1, &vertices);
  glGenBuffers(1, &indices);
  glBindVertexArray(vertexArray);
  glBindBuffer(GL_ARRAY_BUFFER, vertices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  const GLsizei stride = 4 * (extraFloats + 3);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, byteOffset(0));
  glVertexAttribPointer(1, extraFloats, GL_FLOAT, GL_FALSE, stride, byteOffset(8));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, byteOffset(stride - 4));
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
}

Renderer::Renderer()
    : shapes_(kShader_shape_vert, kShader_shape_frag, 3),
      dots_(kShader_dot_vert, kShader_dot_frag, 2),
      rasters_(kShader_textured_vert, kShader_raster_frag, 2),
      interface_(kShader_textured_vert, kShader_interface_frag, 2) {
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void Renderer::draw(const DisplayList& marks, const ImDrawData& interface, Vec2 size,
                    double pixelRatio, Color paper) {
  const Vec2 pixels = {std::round(size.x * pixelRatio), std::round(size.y * pixelRatio)};
  size_ = pixels * (1 / pixelRatio);
  pixelRatio_ = pixelRatio;
  glViewport(0, 0, pixels.x, pixels.y);
  glDisable(GL_SCISSOR_TEST);
  const auto [red, green, blue, alpha] = components(paper);
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  drawMarks(marks);
  for (const auto* list : interface.CmdLists) drawInterface(*list);
  dropUnusedTextures();
}

void Renderer::use(const Pipeline& pipeline) const {
  glUseProgram(pipeline.program);
  glUniform2f(pipeline.canvasSize, size_.x, size_.y);
  glUniform1f(pipeline.pixelRatio, pixelRatio_);
  glBindVertexArray(pipeline.vertexArray);
  glBindBuffer(GL_ARRAY_BUFFER, pipeline.vertices);
}

void Renderer::scissor(const Rect& clip) const {
  const auto pixels = [&](double length) { return std::lround(length * pixelRatio_); };
  glScissor(pixels(clip.x), pixels(size_.y - clip.bottom()), std::max(0L, pixels(clip.width)),
            std::max(0L, pixels(clip.height)));
}

Renderer::Texture& Renderer::bindTexture(const Raster& raster) {
  auto& texture = textures_[raster.id];
  texture.used = true;
  const bool isNew = texture.name == 0;
  if (isNew) glGenTextures(1, &texture.name);
  glBindTexture(GL_TEXTURE_2D, texture.name);
  if (!isNew) return texture;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, raster.smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void Renderer::bindCoverage(const Raster& raster) {
  const bool isNew = !textures_.contains(raster.id);
  bindTexture(raster);
  if (!isNew) return;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, raster.width, raster.height, 0, GL_RED, GL_UNSIGNED_BYTE,
               raster.shades.data());
}

// Coloured before it is filtered: halfway between the shades of two series lies a third.
void Renderer::bindPicture(const DisplayList::Picture& picture) {
  const auto& raster = *picture.raster;
  auto& texture = bindTexture(raster);
  if (texture.palette != picture.palette) {
    texture.palette = picture.palette;
    texture.hasMipmaps = false;
    colors_.resize(raster.shades.size());
    std::ranges::transform(raster.shades, colors_.begin(),
                           [&](std::uint8_t shade) { return picture.palette[shade]; });
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, raster.width, raster.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, colors_.data());
  }
  // Below half its size, plain filtering would skip pixels.
  const bool small = raster.width > 2 * pixelRatio_ * picture.area.width &&
                     raster.height > 2 * pixelRatio_ * picture.area.height;
  if (small && !std::exchange(texture.hasMipmaps, true)) glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  small ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
}

void Renderer::drawMarks(const DisplayList& marks) {
  use(shapes_);
  upload(GL_ARRAY_BUFFER, marks.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, marks.indices);
  use(dots_);
  upload(GL_ARRAY_BUFFER, marks.dots);
  for (const auto& batch : marks.batches) {
    scissor(batch.clip);
    const auto count = static_cast<GLsizei>(batch.count);
    if (batch.kind == DisplayList::Kind::Raster) {
      drawPicture(marks.pictures[batch.first]);
    } else if (count > 0 && batch.kind == DisplayList::Kind::Dots) {
      use(dots_);
      glDrawArrays(GL_POINTS, static_cast<GLint>(batch.first), count);
    } else if (count > 0) {
      use(shapes_);
      glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, byteOffset(4 * batch.first));
    }
  }
}

void Renderer::drawPicture(const DisplayList::Picture& picture) {
  const auto& area = picture.area;
  const auto corner = [&](float u, float v) {
    return ImDrawVert{toImGui(area.topLeft() + Vec2{u * area.width, v * area.height}), {u, v}, 0};
  };
  use(rasters_);
  bindPicture(picture);
  upload(GL_ARRAY_BUFFER, std::array{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Renderer::drawInterface(const ImDrawList& list) {
  use(interface_);
  upload(GL_ARRAY_BUFFER, list.VtxBuffer);
  upload(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer);
  for (const auto& command : list.CmdBuffer) {
    if (command.ElemCount == 0) continue;
    const auto& clip = command.ClipRect;
    scissor(Rect::between({clip.x, clip.y}, {clip.z, clip.w}));
    bindCoverage(*static_cast<const Raster*>(command.GetTexID()));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_INT,
                   byteOffset(sizeof(ImDrawIdx) * command.IdxOffset));
  }
}

void Renderer::dropUnusedTextures() {
  std::erase_if(textures_, [](auto& entry) {
    if (std::exchange(entry.second.used, false)) return false;
    glDeleteTextures(1, &entry.second.name);
    return true;
  });
}

}  // namespace converge
