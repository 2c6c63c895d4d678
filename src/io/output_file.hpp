#pragma once

#include <filesystem>
#include <string_view>

namespace tilecount {

/// Throws now if `write_file` is sure to fail later, so that no long count is lost.
void require_writable(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure leaves the old one as it was.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace tilecount
