#include <png.h>

#include <algorithm>
#include <cctype>

#include "draw/scene.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::string_view characters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.,-/#:' ?";

// Three dots by five, an octal digit for each row. The last stands for any other character.
constexpr std::array<std::uint16_t, characters.size()> glyphs{
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, 025755, 065656,
    034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
    025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
    000002, 000024, 000700, 011244, 057575, 002020, 022000, 000000, 061202};

std::vector<Scene::Box> dots_of(const Scene::Label& label) {
  std::vector<Scene::Box> dots;
  int x = label.x + 1;
  for (const char mark : label.text) {
    if ((mark & 0xC0) == 0x80) continue;  // within a character of UTF-8
    const std::size_t found =
        characters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(mark))));
    const unsigned glyph = glyphs[std::min(found, glyphs.size() - 1)];
    for (int dot = 0; dot < 15; ++dot) {
      if ((glyph >> (14 - dot) & 1) != 0)
        dots.push_back({x + dot % 3 * 2, label.y + 3 + dot / 3 * 2, 2, 2, ink_colour});
    }
    x += Scene::letter_width;
  }
  return dots;
}

}  // namespace

std::string to_png(const Scene& scene) {
  constexpr double most_pixels = 2e8;
  constexpr int longest_side = 1'000'000;  // libpng's own limit
  if (1.0 * scene.width * scene.height > most_pixels ||
      std::max(scene.width, scene.height) > longest_side) {
    past_limit("the picture would have {}x{} pixels, which is too many; an SVG would help",
               scene.width, scene.height);
  }
  const auto width = static_cast<std::size_t>(scene.width);
  std::vector<std::array<png_byte, 3>> pixels(width * static_cast<std::size_t>(scene.height));
  const auto paint = [&](const Scene::Box& box) {
    const std::array<png_byte, 3> colour{static_cast<png_byte>(box.colour >> 16),
                                         static_cast<png_byte>(box.colour >> 8),
                                         static_cast<png_byte>(box.colour)};
    for (int y = box.y; y < box.y + box.height; ++y) {
      std::fill_n(&pixels[static_cast<std::size_t>(y) * width + static_cast<std::size_t>(box.x)],
                  box.width, colour);
    }
  };
  std::ranges::for_each(scene.boxes, paint);
  for (const Scene::Label& label : scene.labels) std::ranges::for_each(dots_of(label), paint);

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(scene.width);
  image.height = static_cast<png_uint_32>(scene.height);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    fault("libpng failed: {}", image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace tilecount
