#include "job.hpp"

#include <fmt/ranges.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "../json.hpp"
#include "../report.hpp"
#include "../ways_report.hpp"
#include "arith/allocation.hpp"
#include "io/named_boards.hpp"
#include "io/output_file.hpp"
#include "jobs/answer.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

constexpr std::string_view out_of_memory_line = "{\"error\":\"the job ran out of memory\"}\n";

[[noreturn]] void end_with(std::string_view line) {
  write_whole(STDOUT_FILENO, line);
  _exit(0);
}

void send(const Json& object) {
  if (write_whole(STDOUT_FILENO, dumped(object) + '\n') != 0) _exit(0);
}

void send_note(std::string_view note) { send({{"note", note}}); }

// The library keeps its limits by itself, but for what it reads and draws. These hold for all.
void confine(const Options& limits) {
  const auto set = [](auto resource, rlim_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
  };
  set(RLIMIT_CORE, 0);
  set(RLIMIT_FSIZE, 0);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  alarm(static_cast<unsigned>(std::min(std::ceil(limits.time_limit.value_or(0)) + 2, 1e9)));
  on_refused_allocation([] { end_with(out_of_memory_line); });
#ifndef __SANITIZE_ADDRESS__  // which maps terabytes
  constexpr rlim_t stack_bytes = 8 << 20;
  constexpr rlim_t own_bytes = 128 << 20;
  set(RLIMIT_DATA,
      limits.memory + limits.memory / 2 + own_bytes + 2 * stack_bytes * limits.threads);
#endif
}

// As on the command line, but for the options that say how to run, or would write a file.
std::vector<OptionGroup> groups_on_page(const std::string& command) {
  using enum OptionGroup;
  std::vector groups = groups_of(command);
  if (std::ranges::count(groups, clues) == 0) bad_input("the page has no command '{}'", command);
  for (const OptionGroup group : {explain, running, checkpoint}) std::erase(groups, group);
  return groups;
}

Request request_in(const Json& job) {
  Request request;
  request.command = job.at("command").get<std::string>();
  const std::vector<OptionGroup> groups = groups_on_page(request.command);
  request.read =
      [files = job.value("files", std::map<std::string, std::string>())](const std::string& path) {
        if (!files.contains(path))
          bad_input("the page opens no file, so it cannot read '{}'", path);
        return files.at(path);
      };
  if (job.contains("board")) {
    request.board = job.at("board").get<std::string>();
    if (!names_size(*request.board)) request.contents["board"] = request.read(*request.board);
  }
  for (const auto& [name, text] :
       job.value("options", std::vector<std::pair<std::string, std::string>>())) {
    const auto entry = std::ranges::find(option_table(), name, &OptionEntry::name);
    if (entry == option_table().end() || std::ranges::count(groups, entry->group) == 0)
      bad_input("the page's {} has no option '{}'", request.command, name);
    if (entry->form.empty() && !text.empty()) bad_input("the flag '{}' takes no text", name);
    request.set(name, text);
  }
  return request;
}

ImageFormat format_named(const std::string& name) {
  if (const std::optional<ImageFormat> format = image_format_of('.' + name)) return *format;
  bad_input("a picture is svg, png or pdf, not '{}'", name);
}

struct Reporter {
  const Result& result;
  const Options& options;

  void operator()(const Count& count) const { send_count(count); }
  void operator()(const CountsByCopies& counts) const { send_count(counts); }

  void operator()(const NoWay& none) const {
    std::ranges::for_each(none.notes, send_note);
    if (none.marked.empty()) return send({{"text", "There is no way."}});
    send({{"text", "There is no way."},
          {"svg", draw(*result.board(), none.marked, ImageFormat::svg)}});
  }

  void operator()(const Uniqueness& uniqueness) const {
    send_note(uniqueness.is_unique ? "this is the only way" : "this is not the only way");
  }

  template <class Drawn>
  void operator()(const Drawn&) const {
    Json line{{"svg", draw({&result, 1}, ImageFormat::svg)}};
    if constexpr (!std::is_same_v<Drawn, Odds>) line["way"] = way_as_text(result);
    if (result.verdict) {
      line["text"] = verdict_on(*result.verdict);
      line["unique"] = result.verdict->unique;
      line["complete"] = result.verdict->ambiguous_complete;
      line["ambiguous"] = Json::array();
      for (const Cell& cell : result.verdict->ambiguous)
        line["ambiguous"].push_back({cell.row, cell.column});
    }
    send(line);
  }

  template <class Counted>
  void send_count(const Counted& counted) const {
    std::ranges::for_each(counted.notes, send_note);
    send({{"count", trimmed(report(counted, options, false, {}))}});
  }
};

void send_file(const Result& result, ImageFormat format) {
  const std::string bytes = draw({&result, 1}, format);
  const std::span octets(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  send({{"file", fmt::format("{:02x}", fmt::join(octets, ""))}});
}

void carry_out_job(const Json& job, const Options& limits) {
  Request request = request_in(job);
  std::optional<ImageFormat> format;
  if (job.contains("save")) format = format_named(job.at("save").get<std::string>());
  if (format && request.command == "count") bad_input("a count has no picture");
  std::vector<std::string> notes;
  request.on_note = [&](const std::string& note) { notes.push_back(note); };
  Options options = parse_options(request);
  options.threads = limits.threads;
  options.simd = limits.simd;
  options.memory = limits.memory;
  options.time_limit = limits.time_limit;
  options.on_notice = send_note;
  options.on_progress = [](const Progress& progress) {
    send({{"progress", format_progress(progress)}, {"fraction", progress.fraction}});
  };
  const SharedProblem problem = problem_of(request);
  send({{"progress", "planning"}, {"fraction", 0}});
  std::ranges::for_each(notes, send_note);

  std::optional<Result> last;
  answer(
      request, problem, options,
      [&](Result result) {
        if (!format || !has_picture(result.value))
          return std::visit(Reporter{result, options}, result.value);
        last = std::move(result);
      },
      Effort::brief);
  if (!last || !format) return;
  std::visit(Reporter{*last, options}, last->value);
  send_file(*last, *format);
}

}  // namespace

bool is_error_line(std::string_view line) { return line.starts_with("{\"error\""); }

std::string error_line(std::string_view message) {
  return dumped({{"error", printable(message)}}) + '\n';
}

void run_job(std::string_view body, const Options& limits) {
  confine(limits);
  try {
    const auto refuse_depth = [](int depth, Json::parse_event_t, Json&) {
      if (depth > 4) bad_input("the request is nested too deeply");
      return true;
    };
    carry_out_job(Json::parse(body, refuse_depth), limits);
  } catch (const Error& error) {
    end_with(error_line(error.what()));
  } catch (const Json::exception& error) {
    end_with(error_line(fmt::format("the request is malformed: {}", error.what())));
  } catch (const std::bad_alloc&) {
    end_with(out_of_memory_line);
  } catch (const std::exception& error) {
    end_with(error_line(fmt::format("internal fault, please report it: {}", error.what())));
  }
  end_with("");
}

}  // namespace tilecount::app
