// The library as tilecount._core. python/tilecount turns Python's values into requests, and the
// results into its classes.

#include "instance/clues.hpp"
#include "interpreter_lock.hpp"
#include "io/named_boards.hpp"
#include "io/output_file.hpp"
#include "jobs/answer.hpp"
#include "jobs/contest.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"
#include "tilecount/tilecount.hpp"
#include "values.hpp"

namespace tilecount::python {
namespace {

void translate(std::exception_ptr pointer) {
  try {
    std::rethrow_exception(std::move(pointer));
  } catch (const Error& error) {
    const char* name = error.kind() == Error::Kind::bad_input ? "BadInput"
                       : error.kind() == Error::Kind::limit   ? "PastLimit"
                                                              : "Error";
    PyErr_SetString(py::module_::import("tilecount._errors").attr(name).ptr(),
                    printable(error.what()).c_str());
  }
}

void log(const char* level, std::string_view text) {
  py::module_::import("logging").attr("getLogger")("tilecount").attr(level)("%s", printable(text));
}

// `on_progress` must outlive the options, which are copied where the lock is not held.
Options options_of(const Request& request, py::handle on_progress) {
  Options options = parse_options(request);
  options.on_notice = [](std::string_view notice) {
    Unlocked::with_lock([&] { log("warning", notice); });
  };
  options.on_progress = [on_progress](const Progress& progress) {
    Unlocked::with_lock([&] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      on_progress(progress.method, progress.fraction, progress.seconds, progress.seconds_left,
                  format_progress(progress));
    });
  };
  return options;
}

void log_provenance(const Result& result) {
  std::visit(
      []<class Value>(const Value& value) {
        if constexpr (std::is_base_of_v<Provenance, Value>) {
          if (!value.method.empty()) log("debug", "method: " + value.method);
          for (const std::string& note : value.notes) log("info", note);
          if (!value.checked_by.empty()) log("info", "confirmed by " + value.checked_by);
        }
      },
      result.value);
}

/// A type of its own, as pybind11 would take a variant apart.
struct HeldProblem {
  SharedProblem shared;
};

std::vector<Result> results_of(const Request& request, const SharedProblem& problem,
                               const Options& options) {
  std::vector<Result> results;
  {
    const Unlocked unlocked;
    answer(request, problem, options, [&](Result result) { results.push_back(std::move(result)); });
  }
  if (!results.empty()) log_provenance(results.back());
  return results;
}

struct Lister {
  Lister(const Request& request, const HeldProblem& problem, py::object progress)
      : on_progress(std::move(progress)) {
    const Options options = options_of(request, on_progress);
    const Unlocked unlocked;
    next = ways_of(problem.shared, options);
  }

  py::object on_progress;
  Solutions<Result> next;
};

void set_cells(Request& request, const std::vector<std::array<std::int64_t, 3>>& places,
               const std::optional<std::array<std::uint64_t, 3>>& sides) {
  std::vector<Cell> cells;
  std::vector<Run> runs;
  for (const auto& [row, column, layer] : places)
    sides ? runs.push_back({{row, column, layer}, 1}) : cells.push_back({row, column, layer});
  request.ready_board =
      sides ? Board::from_runs({(*sides)[0], (*sides)[1], (*sides)[2]}, std::move(runs))
            : Board::from_cells(cells);
}

void bind_requests(py::module_& module) {
  py::class_<Request>(module, "Request")
      .def(py::init([](std::string command, const py::function& read, const py::function& on_note) {
        Request request;
        request.command = std::move(command);
        request.read = [read](const std::string& path) {
          return read(py::bytes(path)).cast<std::string>();
        };
        request.on_note = [on_note](const std::string& note) { on_note(printable(note)); };
        return request;
      }))
      .def_readwrite("board", &Request::board)
      .def("set_cells", &set_cells)
      .def("set", &Request::set)
      .def("give", [](Request& request, const std::string& name,
                      std::string bytes) { request.contents[name] = std::move(bytes); })
      .def("problem", [](const Request& request) { return HeldProblem{problem_of(request)}; })
      .def("answer",
           [](const Request& request, const HeldProblem& problem, const py::function& on_progress) {
             return results_of(request, problem.shared, options_of(request, on_progress));
           })
      .def("contest",
           [](const Request& request, const std::string& name, const py::function& on_progress) {
             Options options = options_of(request, on_progress);
             const SharedProblem problem = read_contest(name, request, options);
             return results_of(request, problem, options);
           });
  py::class_<Lister>(module, "Lister")
      .def(py::init<const Request&, const HeldProblem&, py::object>())
      .def(
          "next", [](const Lister& self) { return self.next(); }, py::call_guard<Unlocked>());
  module.def("lacks_option", [](const std::string& command, std::string keyword) {
    std::ranges::replace(keyword, '_', '-');
    const auto entry = std::ranges::find(option_table(), keyword, &OptionEntry::name);
    return entry != option_table().end() &&
           std::ranges::count(groups_of(command), entry->group) == 0;
  });
  module.def("is_size", [](const std::string& text) { return names_size(text); });
  module.def("read_file", [](const std::string& path) { return py::bytes(read_file(path)); });
}

const AnyNonogram& nonogram_in(const HeldProblem& problem) {
  const auto* grid = std::get_if<ClueGrid>(problem.shared.get());
  if (grid == nullptr) bad_input("only a nonogram can be saved as text");
  return grid->puzzle;
}

void bind_results(py::module_& module) {
  py::class_<HeldProblem>(module, "Problem")
      .def("result", [](const HeldProblem& self, const std::string& type,
                        const py::object& value) { return result_of(self.shared, type, value); })
      .def("sides", [](const HeldProblem& self) { return sides_of(*self.shared); })
      .def("trace", [](const HeldProblem& self) { return trace_of(*self.shared); })
      .def("marks",
           [](const HeldProblem& self) {
             return std::visit([](const auto& grid) { return marks_of(grid); }, nonogram_in(self));
           })
      .def("file", [](const HeldProblem& self, const std::string& format) {
        return py::bytes(to_file(nonogram_in(self), format));
      });
  py::class_<Result>(module, "Result")
      .def_property_readonly("problem",
                             [](const Result& self) { return HeldProblem{self.problem}; })
      .def_readonly("k", &Result::k)
      .def("plain", &plain_value)
      .def("shapes", &shapes_in)
      .def("text", [](const Result& self) { return way_as_text(self); });
  module.def("draw", [](const std::vector<Result>& results, const std::string& suffix) {
    const ImageFormat format = image_format_of(suffix).value_or(ImageFormat::svg);
    std::string bytes;
    try {
      const Unlocked unlocked;
      bytes = draw(results, format);
    } catch (const std::bad_variant_access&) {
      bad_input("one picture shows puzzles of one kind");
    }
    return py::bytes(bytes);
  });
  module.def("write_file",
             [](const std::string& path, const std::string& bytes) { write_file(path, bytes); });
}

}  // namespace
}  // namespace tilecount::python

PYBIND11_MODULE(_core, module) {
  pybind11::register_local_exception_translator(tilecount::python::translate);
  module.attr("version") = tilecount::version();
  tilecount::python::bind_requests(module);
  tilecount::python::bind_results(module);
}
