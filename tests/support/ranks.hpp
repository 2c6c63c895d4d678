#pragma once

#include <filesystem>
#include <functional>

#include "runtime/team.hpp"

namespace tilecount::test {

/// Runs `action` on so many ranks, each a thread. Returns each one's error, or "" for none.
std::vector<std::string> on_ranks(unsigned size, const std::function<void(Team&)>& action);

/// An empty folder for as long as it lives.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace tilecount::test
