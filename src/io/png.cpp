#include <png.h>

#include <memory>

#include "io/image.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

ColourPicture parse_image(std::string_view bytes, const ImageOptions& options) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> owner(&image, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded == 0)
      bad_input("cannot read {} as a PNG image: {}", options.source, image.message);
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  if (std::uint64_t{image.width} * image.height > ImageOptions::most_pixels) {
    past_limit("{} has {}x{} pixels, past the limit of {} million; save it smaller", options.source,
               image.width, image.height, ImageOptions::most_pixels / 1'000'000);
  }
  image.format = PNG_FORMAT_RGB;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<png_byte> channels(PNG_IMAGE_SIZE(image));
  const png_color paper{255, 255, 255};  // shows where the image is transparent
  require(png_image_finish_read(&image, &paper, channels.data(), 0, nullptr));
  Pixels pixels{image.height, image.width};
  pixels.colours.reserve(channels.size() / 3);
  for (std::size_t i = 0; i < channels.size(); i += 3)
    pixels.colours.push_back(std::uint32_t{channels[i]} << 16 |
                             std::uint32_t{channels[i + 1]} << 8 | channels[i + 2]);
  return in_cells(pixels, options);
}

}  // namespace tilecount
