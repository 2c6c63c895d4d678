#pragma once

#include <string>
#include <string_view>

namespace tilecount {

/// Throws bad input that names the kind of file, if these bytes are of one that people mistake for
/// input: an image, an archive or a document.
void refuse_foreign_file(std::string_view bytes, const std::string& source);

}  // namespace tilecount
