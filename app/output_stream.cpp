#include "output_stream.hpp"

#include "arguments.hpp"
#include "stops.hpp"
#include "terminal.hpp"

namespace tilecount::app {

OutputStream::OutputStream(const Invocation& request)
    : path_(goes_to_file(request) ? request.output : std::nullopt) {}

OutputStream::~OutputStream() {
  if (file_) tell("what was found so far is in " + file_->draft().string());
}

void OutputStream::write(std::string_view text) {
  if (!path_) return print(text);
  if (!file_) file_.emplace(*path_, OutputFile::Unfinished::kept);
  const UnbrokenWrite unbroken;
  file_->write(text);
}

void OutputStream::finish() {
  set_last_resort_deadline(std::nullopt);
  if (file_) file_->finish();
  file_.reset();
}

}  // namespace tilecount::app
