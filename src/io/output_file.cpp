#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <utility>

#include "io/numbers.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

namespace fs = std::filesystem;

void require_success(int error, const fs::path& path) {
  if (error == 0) return;
  bad_input("cannot write {}: {}", path.string(), std::generic_category().message(error));
}

int error_of(int result) { return result < 0 ? errno : 0; }

// Pipes and devices have nothing to sync, and say so with EINVAL or EROFS.
int sync_and_close(int descriptor) {
  const int syncing = error_of(fsync(descriptor));
  const int closing = error_of(close(descriptor));
  return syncing == 0 || syncing == EINVAL || syncing == EROFS ? closing : syncing;
}

/// What a name stands for, once its links are followed.
struct Destination {
  fs::path path;
  std::optional<int> descriptor = {};  ///< For /dev/stdout, /dev/fd/3 and the like.
  bool is_special = false;             ///< A device or a pipe, which cannot be replaced.
};

Destination destination_of(const fs::path& name) {
  constexpr int most_links = 40;
  fs::path path = fs::absolute(name);
  std::error_code error;
  for (int links = 0; links < most_links; ++links) {
    const std::optional<std::uint64_t> number =
        fs::equivalent(path.parent_path(), "/proc/self/fd", error)
            ? as_number(path.filename().string())
            : std::nullopt;
    if (number && fs::is_symlink(path, error)) return {path, static_cast<int>(*number)};
    if (fs::is_other(path, error) && !fs::is_symlink(path, error)) return {path, {}, true};
    const fs::path link = fs::read_symlink(path, error);
    if (error) return {path};
    path = path.parent_path() / link;
  }
  bad_input("cannot write {}: its links go round in a circle", name.string());
}

// Another writer may share the file, so only bytes that are still its last are taken back.
void take_back(int descriptor, off_t bytes) {
  struct stat status {};
  const off_t end = lseek(descriptor, 0, SEEK_CUR);
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size != end) return;
  if (ftruncate(descriptor, end - bytes) == 0) lseek(descriptor, end - bytes, SEEK_SET);
}

}  // namespace

void require_writable(const fs::path& path) {
  const auto [target, descriptor, is_special] = destination_of(path);
  if (descriptor) {
    return require_success((fcntl(*descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0, path);
  }
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) require_success(EISDIR, path);
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) require_success(errno, path);
  if (!is_special) require_success(error_of(access(target.parent_path().c_str(), W_OK)), path);
}

int write_whole(int descriptor, std::string_view text) {
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t written = ::write(descriptor, text.data() + done, text.size() - done);
    if (written >= 0) {
      done += static_cast<std::size_t>(written);
    } else if (const int error = errno; error != EINTR) {
      take_back(descriptor, static_cast<off_t>(done));
      return error;
    }
  }
  return 0;
}

OutputFile::OutputFile(const fs::path& path, Unfinished unfinished)
    : name_(path), draft_(path), unfinished_(unfinished) {
  const auto [target, descriptor, is_special] = destination_of(path);
  std::error_code absent;
  const bool is_taken = fs::file_size(target, absent) > 0 && !absent;
  if (!descriptor && !is_special && (is_taken || unfinished == Unfinished::removed)) {
    target_ = target;
    draft_ = target.string() +
             (unfinished == Unfinished::kept ? ".partial" : fmt::format(".{}.part", getpid()));
  }
  // Opened again by name, a descriptor's file would be written from its start.
  descriptor_ = descriptor ? fcntl(*descriptor, F_DUPFD_CLOEXEC, 0)
                           : open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  require_success(error_of(descriptor_), name_);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);  // an error is already on its way
  if (!target_.empty() && unfinished_ == Unfinished::removed) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view text) {
  require_success(write_whole(descriptor_, text), name_);
}

void OutputFile::finish() {
  struct stat older {};
  if (!target_.empty() && stat(target_.c_str(), &older) == 0) {
    fchmod(descriptor_, older.st_mode & 07777);  // some file systems have no permissions
  }
  require_success(sync_and_close(std::exchange(descriptor_, -1)), name_);
  if (target_.empty()) return;
  require_success(error_of(rename(draft_.c_str(), target_.c_str())), name_);
  target_.clear();
}

void write_file(const fs::path& path, std::string_view content) {
  OutputFile file(path, OutputFile::Unfinished::removed);
  file.write(content);
  file.finish();
}

}  // namespace tilecount
