#include "runtime/context.hpp"

#include "runtime/fail.hpp"

namespace tilecount {

Context::Context(const Options& options, Call call)
    : Context(options, call == Call::long_running ? options.team : nullptr,
              call == Call::long_running && !options.checkpoint.empty()) {}

Context::Context(const Options& options, Team* team, bool has_folder)
    : Resources(options, agree_on_means(options, team, has_folder)),
      options_(options),
      team_(team != nullptr ? *team : alone_) {
  if (options.modulus && (*options.modulus == 0 || *options.modulus > std::uint64_t{1} << 63)) {
    bad_input("the modulus must be from 1 to 2^63, not {}", *options.modulus);
  }
  if (options.time_limit && !(*options.time_limit > 0)) {
    bad_input("the time limit must be more than 0 seconds");
  }
  if (options.checkpoint_interval && options.checkpoint.empty()) {
    bad_input("an interval between saves needs a checkpoint's folder to save in");
  }
  if (options.checkpoint_interval && !(*options.checkpoint_interval > 0)) {
    bad_input("the interval between saves must be more than 0 seconds");
  }
}

}  // namespace tilecount
