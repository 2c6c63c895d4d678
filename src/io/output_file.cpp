#include "io/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int error) {
  bad_input("cannot write {}: {}", path.string(), std::generic_category().message(error));
}

// Devices and pipes cannot be replaced, only written to.
bool is_special(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

fs::path link_target(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) cannot_write(path, error.value());
  return target;
}

bool put(const fs::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  return !file.fail();
}

}  // namespace

void require_writable(const fs::path& path) {
  if (is_special(path)) return;
  const fs::path target = link_target(path);
  if (fs::is_directory(target)) cannot_write(path, EISDIR);
  if (fs::exists(target) && access(target.c_str(), W_OK) != 0) cannot_write(path, errno);
  if (access(target.parent_path().c_str(), W_OK) != 0) cannot_write(path, errno);
}

void write_file(const fs::path& path, std::string_view content) {
  if (is_special(path)) {
    if (!put(path, content)) cannot_write(path, errno);
    return;
  }
  const fs::path target = link_target(path);
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  std::error_code error;
  if (!put(draft, content)) error.assign(errno, std::generic_category());
  if (!error && fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), error);
  if (!error) fs::rename(draft, target, error);
  if (!error) return;
  const int cause = error.value();
  fs::remove(draft, error);
  cannot_write(path, cause);
}

}  // namespace tilecount
