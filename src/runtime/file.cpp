#include "runtime/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

namespace tilecount {
namespace {

// Either call may move fewer bytes than it was asked to.
template <class Byte, class Call>
int move_all(int descriptor, std::uint64_t offset, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    const ssize_t moved = call(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return moved == 0 ? ENODATA : errno;
    bytes = bytes.subspan(static_cast<std::size_t>(moved));
    offset += static_cast<std::uint64_t>(moved);
  }
  return 0;
}

}  // namespace

DiskError::DiskError(std::string_view action, const std::string& name, int cause)
    : Error(cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? Kind::limit : Kind::bad_input,
            fmt::format("cannot {} {}: {}", action, name, std::generic_category().message(cause))) {
}

File::File(int descriptor, std::string name, std::string_view action)
    : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor < 0) throw DiskError(action, name_, errno);
}

File File::to_read(const std::filesystem::path& path) {
  return {open(path.c_str(), O_RDONLY | O_CLOEXEC), path.string(), "read"};
}

File File::to_write(const std::filesystem::path& path) {
  return {open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), path.string(), "write"};
}

File File::scratch_in(const std::filesystem::path& folder) {
  std::string path = (folder / "tilecount-XXXXXX.part").string();
  File file{mkostemps(path.data(), 5, O_CLOEXEC), "spilled work in " + folder.string(), "write"};
  unlink(path.c_str());
  return file;
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) throw DiskError("read", name_, errno);
  return static_cast<std::uint64_t>(status.st_size);
}

void File::resize(std::uint64_t bytes) const {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0)
    throw DiskError("write", name_, errno);
}

void File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  const int cause = move_all(descriptor_, offset, bytes, pread);
  if (cause != 0) throw DiskError("read", name_, cause);
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  const int cause = move_all(descriptor_, offset, bytes, pwrite);
  if (cause != 0) throw DiskError("write", name_, cause);
}

// Some network file systems have no such call for a folder, and say so with EINVAL.
void File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw DiskError("write", name_, errno);
}

File::Lock File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return Lock::taken;
  return errno == EWOULDBLOCK ? Lock::held_by_another : Lock::unsupported;
}

std::uint64_t free_disk_space(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::path path = std::filesystem::absolute(folder, error);;
       path = path.parent_path()) {
    const std::uint64_t bytes = std::filesystem::space(path, error).available;
    if (!error) return bytes;
    if (!path.has_relative_path()) return 0;
  }
}

}  // namespace tilecount
