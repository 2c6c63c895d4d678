// Preloaded by test_output.py. It makes the call that FAILING_CALL names fail on files open for
// writing, as a network file system does when it finds its disk full.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

namespace {

int call_or_fail(std::string_view name, long number, int descriptor) {
  const bool is_written = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
  const long result = syscall(number, descriptor);
  const char* failing = std::getenv("FAILING_CALL");
  if (!is_written || failing == nullptr || name != failing) return static_cast<int>(result);
  errno = EDQUOT;
  return -1;
}

}  // namespace

extern "C" int close(int fd) { return call_or_fail("close", SYS_close, fd); }
extern "C" int fsync(int fd) { return call_or_fail("fsync", SYS_fsync, fd); }
