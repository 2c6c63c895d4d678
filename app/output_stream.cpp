#include "output_stream.hpp"

#include <cerrno>
#include <filesystem>

#include "arguments.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"

namespace tilecount::app {

OutputStream::OutputStream(const Request& request) {
  if (!goes_to_file(request)) return;
  std::error_code ignored;
  const bool is_taken = std::filesystem::is_regular_file(*request.output, ignored) &&
                        std::filesystem::file_size(*request.output, ignored) > 0;
  target_ = is_taken ? std::filesystem::canonical(*request.output).string() : *request.output;
  path_ = target_ + (is_taken ? ".partial" : "");
}

OutputStream::~OutputStream() {
  if (file_.is_open()) tell("what was found so far is in " + path_);
}

void OutputStream::write(std::string_view text) {
  if (target_.empty()) return print(text);
  if (!file_.is_open()) file_.open(path_, std::ios::binary);
  if (file_ << text << std::flush) return;
  bad_input("cannot write {}: {}", path_, std::generic_category().message(errno));
}

void OutputStream::finish() {
  set_last_resort_deadline(std::nullopt);
  if (!file_.is_open()) return;
  if (path_ != target_) {
    std::filesystem::permissions(path_, std::filesystem::status(target_).permissions());
    std::filesystem::rename(path_, target_);
  }
  file_.close();
}

}  // namespace tilecount::app
