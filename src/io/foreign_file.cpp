#include "io/foreign_file.hpp"

#include <array>

#include "runtime/fail.hpp"

namespace tilecount {

void refuse_foreign_file(std::string_view bytes, const std::string& source) {
  struct Kind {
    std::string_view magic_number;
    std::string_view name;
    std::string_view cure;
  };
  constexpr std::string_view as_bitmap =
      "a picture must be text, or a black and white PBM; --from-picture also reads a PNG";
  constexpr std::array<Kind, 9> kinds{{
      {"\x89PNG", "a PNG image", as_bitmap},
      {"\xFF\xD8\xFF", "a JPEG image", as_bitmap},
      {"GIF87a", "a GIF image", as_bitmap},
      {"GIF89a", "a GIF image", as_bitmap},
      {"%PDF-", "a PDF document", as_bitmap},
      {"\x1F\x8B", "compressed by gzip", "unpack it first, or pipe it through zcat"},
      {"\xFD"
       "7zXZ",
       "compressed by xz", "unpack it first, or pipe it through xzcat"},
      {"\x28\xB5\x2F\xFD", "compressed by zstd", "unpack it first, or pipe it through zstdcat"},
      {"PK\x03\x04", "a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"},
  }};
  for (const auto& [magic_number, name, cure] : kinds) {
    if (bytes.starts_with(magic_number)) bad_input("{} is {}; {}", source, name, cure);
  }
}

}  // namespace tilecount
