#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilecount {

/// Throws now if writing there is sure to fail later, so that no long count is lost.
void require_writable(const std::filesystem::path& path);

/// Writes all of the text or, where the descriptor's file allows that, none. Returns 0 or errno.
int write_whole(int descriptor, std::string_view text);

/// A file for an answer. An older one of the same name stays as it is until `finish`. Devices,
/// pipes and names like /dev/stdout are written to where they stand. Throws bad input.
class OutputFile {
 public:
  /// What becomes of the text if `finish` is never reached.
  enum class Unfinished {
    removed,
    kept,  ///< Under the name itself or, if an older file has that, in NAME.partial.
  };

  OutputFile(const std::filesystem::path& path, Unfinished unfinished);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Where the text is until `finish`.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

  /// A failure leaves no part of this text behind.
  void write(std::string_view text);
  void finish();

 private:
  std::filesystem::path name_;
  std::filesystem::path draft_;
  std::filesystem::path target_;  // empty unless the draft is to be renamed
  Unfinished unfinished_;
  int descriptor_ = -1;
};

/// Replaces the file in one step, so that a failure leaves the old one as it was.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace tilecount
