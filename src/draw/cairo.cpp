// PNG and PDF, by Cairo. It brings some twenty libraries with it, and loading them would slow the
// start of every count, so it is loaded when the first picture is drawn.

#include <cairo/cairo-pdf.h>
#include <cairo/cairo.h>
#include <dlfcn.h>
#include <fontconfig/fontconfig.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <utility>

#include "draw/scene.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

#ifdef TILECOUNT_BUNDLED
constexpr bool is_bundled = true;
#else
constexpr bool is_bundled = false;
#endif

// A wheel has a Cairo of its own, and the font beside it; see packaging/bundle.py.
void* load_bundled_cairo() {
  void* library = dlopen("libcairo-tilecount.so.2", RTLD_LAZY);
  std::array<char, PATH_MAX> folder{};
  if (library == nullptr || dlinfo(library, RTLD_DI_ORIGIN, folder.data()) != 0) return nullptr;
  const std::string font = std::string(folder.data()) + "/DejaVuSans.ttf";
#define FONTCONFIG(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))
  FcConfig* fonts = FONTCONFIG(FcConfigCreate)();
  FONTCONFIG(FcConfigAppFontAddFile)(fonts, reinterpret_cast<const FcChar8*>(font.c_str()));
  FONTCONFIG(FcConfigSetCurrent)(fonts);
  return library;
}

void* cairo_symbol(const char* name) {
  static void* const library =
      is_bundled ? load_bundled_cairo() : dlopen("libcairo.so.2", RTLD_LAZY);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr) bad_input("a PNG or PDF needs Cairo; install libcairo2, or write an SVG");
  return symbol;
}

template <class Function>
Function* cairo_function(const char* name) {
  return reinterpret_cast<Function*>(cairo_symbol(name));
}

#define CAIRO(name)                                                                    \
  [] {                                                                                 \
    static auto* const found = cairo_function<decltype(cairo_##name)>("cairo_" #name); \
    return found;                                                                      \
  }()

void set_colour(cairo_t* pen, Colour colour) {
  CAIRO(set_source_rgb)
  (pen, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
}

void paint(cairo_t* pen, const Scene::Path& path) {
  std::size_t begin = 0;
  for (const std::size_t end : path.loop_ends) {
    CAIRO(move_to)(pen, path.points[begin].x, path.points[begin].y);
    for (std::size_t i = begin + 1; i < end; ++i)
      CAIRO(line_to)(pen, path.points[i].x, path.points[i].y);
    if (end - std::exchange(begin, end) > 2) CAIRO(close_path)(pen);
  }
  const Style& style = path.style;
  CAIRO(set_antialias)(pen, style.line ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
  if (style.fill) {
    set_colour(pen, *style.fill);
    CAIRO(fill_preserve)(pen);
  }
  if (!style.line) return CAIRO(new_path)(pen);
  set_colour(pen, *style.line);
  CAIRO(set_line_width)(pen, style.width);
  CAIRO(set_dash)(pen, &Scene::dash, style.is_dashed ? 1 : 0, 0);
  CAIRO(stroke)(pen);
}

void paint(cairo_t* pen, const Scene::Label& label) {
  cairo_text_extents_t extents{};
  CAIRO(set_font_size)(pen, label.size);
  if (label.is_centred) CAIRO(text_extents)(pen, label.text.c_str(), &extents);
  set_colour(pen, label.colour);
  CAIRO(move_to)(pen, label.place.x - extents.x_advance / 2, label.baseline());
  CAIRO(show_text)(pen, label.text.c_str());
}

// Takes the surface, and finishes it. Its corner is at `offset`, in its own units.
void paint(cairo_surface_t* made, std::span<const Scene> pages, double scale, Point offset) {
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
      made, CAIRO(surface_destroy));
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> owner(CAIRO(create)(made), CAIRO(destroy));
  cairo_t* pen = owner.get();
  CAIRO(translate)(pen, -offset.x, -offset.y);
  CAIRO(scale)(pen, scale, scale);
  CAIRO(set_line_join)(pen, CAIRO_LINE_JOIN_ROUND);
  CAIRO(set_line_cap)(pen, CAIRO_LINE_CAP_ROUND);
  CAIRO(select_font_face)(pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  for (const Scene& scene : pages) {
    set_colour(pen, white);
    CAIRO(paint)(pen);
    for (const Scene::Path& path : scene.paths) paint(pen, path);
    CAIRO(set_antialias)(pen, CAIRO_ANTIALIAS_GRAY);
    for (const Scene::Label& label : scene.labels) paint(pen, label);
    CAIRO(show_page)(pen);
  }
  CAIRO(surface_finish)(made);
  for (const cairo_status_t status : {CAIRO(status)(pen), CAIRO(surface_status)(made)}) {
    if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    if (status != CAIRO_STATUS_SUCCESS) fault("Cairo failed: {}", CAIRO(status_to_string)(status));
  }
}

// Each pixel is 0xRRGGBB. They are packed in place.
std::string png_of(std::vector<std::uint32_t> pixels, int width, int height) {
  auto* packed = reinterpret_cast<png_byte*>(pixels.data());
  for (const std::uint32_t pixel : pixels) {
    for (const int shift : {16, 8, 0}) *packed++ = static_cast<png_byte>(pixel >> shift);
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(height);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    fault("libpng failed: {}", image.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string to_png(const Scene& scene) {
  constexpr double most_pixels = 2e8;
  constexpr double longest_side = 1'000'000;  // libpng's own limit
  constexpr int longest_surface = 32'000;     // and Cairo's
  const auto [across, down] = scene.high;
  if (across * down > most_pixels || std::max(across, down) > longest_side)
    past_limit("the picture would have {}x{} pixels, which is too many; an SVG would help", across,
               down);
  const int scale = across * down <= 2e6 && std::max(across, down) <= 4000 ? 2 : 1;  // fit to print
  const int width = scale * static_cast<int>(across);
  const int height = scale * static_cast<int>(down);
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) *
                                    static_cast<std::size_t>(height));
  for (int y = 0; y < height; y += longest_surface) {
    for (int x = 0; x < width; x += longest_surface) {
      auto* corner =
          reinterpret_cast<unsigned char*>(pixels.data() + std::ptrdiff_t{y} * width + x);
      paint(CAIRO(image_surface_create_for_data)(corner, CAIRO_FORMAT_RGB24,
                                                 std::min(longest_surface, width - x),
                                                 std::min(longest_surface, height - y), 4 * width),
            {&scene, 1}, scale, {1.0 * x, 1.0 * y});
    }
  }
  return png_of(std::move(pixels), width, height);
}

std::string to_pdf(const Scene& scene) {
  constexpr double points_per_pixel = 0.75;
  constexpr double longest_page = 14'400;  // that readers take
  const double scale =
      std::min(points_per_pixel, longest_page / std::max(scene.high.x, scene.high.y));
  return to_pdf_pages({&scene, 1}, scale * scene.high, scale);
}

std::string to_pdf_pages(std::span<const Scene> pages, Point size, double scale) {
  std::string bytes;
  const auto write = [](void* to, const unsigned char* data, unsigned length) {
    try {
      static_cast<std::string*>(to)->append(data, data + length);
      return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
      return CAIRO_STATUS_NO_MEMORY;
    }
  };
  paint(CAIRO(pdf_surface_create_for_stream)(write, &bytes, size.x, size.y), pages, scale, {});
  return bytes;
}

}  // namespace tilecount
