// The library as tilecount._core. python/tilecount turns Python's values into these.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "arith/integers.hpp"
#include "interpreter_lock.hpp"
#include "io/named_boards.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "jobs/answer.hpp"
#include "tilecount/tilecount.hpp"

namespace py = pybind11;
using namespace tilecount;

namespace pybind11::detail {

// In hexadecimal, which is linear in time and free of Python's limit on decimal digits.
template <>
struct type_caster<Integer> {
  PYBIND11_TYPE_CASTER(Integer, const_name("int"));
  static handle cast(const Integer& number, return_value_policy, handle) {
    return PyLong_FromString(number.get_str(16).c_str(), nullptr, 16);
  }
};

// An int where it is whole.
template <>
struct type_caster<Fraction> {
  PYBIND11_TYPE_CASTER(Fraction, const_name("int | Fraction"));
  static handle cast(const Fraction& number, return_value_policy, handle) {
    object above = pybind11::cast(Integer(number.get_num()));
    if (number.get_den() == 1) return above.release();
    return module_::import("fractions")
        .attr("Fraction")(above, Integer(number.get_den()))
        .release();
  }
};

template <>
struct type_caster<Cell> {
  PYBIND11_TYPE_CASTER(Cell, const_name("tuple[int, int, int]"));
  bool load(handle source, bool) {
    const auto [row, column, layer] = source.cast<std::array<std::int64_t, 3>>();
    value = {row, column, layer};
    return true;
  }
  static handle cast(const Cell& cell, return_value_policy, handle) {
    return make_tuple(cell.row, cell.column, cell.layer).release();
  }
};

}  // namespace pybind11::detail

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

Options options_of(const Request& request) {
  Options options = parse_options(request);
  options.on_notice = [](std::string_view notice) {
    python::Unlocked::with_lock([&] {
      py::module_::import("logging")
          .attr("getLogger")("tilecount")
          .attr("warning")("%s", printable(notice));
    });
  };
  options.on_progress = [](const Progress&) {
    python::Unlocked::with_lock([] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    });
  };
  return options;
}

void warn(const std::string& note) {
  constexpr int level_of_the_caller = 3;
  if (PyErr_WarnEx(PyExc_UserWarning, printable(note).c_str(), level_of_the_caller) != 0) {
    throw py::error_already_set();
  }
}

Board board_of_cells(const std::vector<Cell>& cells,
                     const std::optional<std::array<std::uint64_t, 3>>& sides) {
  if (!sides) return Board::from_cells(cells);
  std::vector<Run> runs;
  runs.reserve(cells.size());
  for (const Cell& cell : cells) runs.push_back({cell, 1});
  return Board::from_runs({(*sides)[0], (*sides)[1], (*sides)[2]}, std::move(runs));
}

std::vector<Result> results_of(const Request& request) {
  const Options options = options_of(request);
  const SharedProblem problem = problem_of(request);
  std::vector<Result> results;
  const python::Unlocked unlocked;
  answer(request, problem, options, [&](Result result) { results.push_back(std::move(result)); });
  return results;
}

struct Lister {
  explicit Lister(const Request& request) {
    const Options options = options_of(request);
    const SharedProblem problem = problem_of(request);
    const python::Unlocked unlocked;
    next = ways_of(problem, options);
  }

  Solutions<Result> next;
};

py::object value_of(const Count& count) {
  const Fraction sum = fraction(count.value, count.denominator);
  return count.best ? py::make_tuple(*count.best, sum) : py::cast(sum);
}

// With several names, a dictionary by their copies.
py::object value_of(const CountsByCopies& counts) {
  py::list sums;
  for (const Integer& value : counts.values) sums.append(fraction(value, counts.denominator));
  if (counts.copies.empty() && !counts.values.empty()) return sums;
  py::dict by_copies;
  for (std::size_t i = 0; i < counts.copies.size(); ++i)
    by_copies[py::tuple(py::cast(counts.copies[i]))] = sums[i];
  return by_copies;
}

py::object value_in(const Result& result) {
  if (const auto* count = std::get_if<Count>(&result.value)) return value_of(*count);
  if (const auto* counts = std::get_if<CountsByCopies>(&result.value)) return value_of(*counts);
  if (const auto* rate = std::get_if<Growth>(&result.value))
    return py::make_tuple(rate->value, rate->lower, rate->upper, rate->factor);
  if (const auto* surface = std::get_if<Heights>(&result.value)) return py::cast(surface->rows);
  if (const auto* found = std::get_if<Recurrence>(&result.value)) return py::cast(*found);
  if (const auto* tiling = std::get_if<Tiling>(&result.value)) return py::cast(*tiling);
  if (const auto* filling = std::get_if<Filling>(&result.value)) return py::cast(*filling);
  if (const auto* found = std::get_if<Odds>(&result.value)) return py::cast(found->chances);
  return py::none();
}

void bind_requests(py::module_& module) {
  py::class_<Board>(module, "Board")
      .def_property_readonly("is_flat", &Board::is_flat)
      .def("first_column",
           [](const Board& board, std::int64_t row) { return board.span_of_row(row).first_column; })
      .def("name_of", [](const Board& board, std::size_t row) {
        const std::vector<std::string>* names = board.cell_names();
        return names == nullptr ? std::nullopt : std::optional(names->at(row));
      });
  py::class_<Request>(module, "Request")
      .def(py::init([](std::string command) {
        Request request;
        request.command = std::move(command);
        request.on_note = warn;
        return request;
      }))
      .def_readwrite("board", &Request::board)
      .def_readwrite("ready_board", &Request::ready_board)
      .def("set", &Request::set)
      .def("read", [](const Request& request) { problem_of(request); })
      .def("give", [](Request& request, const std::string& name, std::string bytes) {
        request.contents[name] = std::move(bytes);
      });
  module.def("answer", &results_of);
  py::class_<Lister>(module, "Lister")
      .def(py::init<const Request&>())
      .def(
          "next", [](const Lister& self) { return self.next(); },
          py::call_guard<python::Unlocked>());
  module.def("option_names", [] {
    std::vector<std::string_view> names;
    for (const OptionEntry& entry : option_table()) names.push_back(entry.name);
    return names;
  });
  module.def("is_size", [](const std::string& text) { return names_size(text); });
  module.def("board_of_cells", &board_of_cells);
}

void bind_results(py::module_& module) {
  py::class_<PlacedTile>(module, "PlacedTile")
      .def_readonly("tile", &PlacedTile::tile)
      .def_readonly("cells", &PlacedTile::cells)
      .def_readonly("unwrapped", &PlacedTile::unwrapped);
  py::class_<Chance, PlacedTile>(module, "Chance")
      .def_readonly("probability", &Chance::probability)
      .def_property_readonly("exact", [](const Chance& chance) {
        return chance.exact
                   ? std::optional(std::pair(chance.exact->get_num(), chance.exact->get_den()))
                   : std::nullopt;
      });
  py::class_<FillingSolution>(module, "FillingSolution")
      .def_readonly("unique", &FillingSolution::unique)
      .def_readonly("line_solvable", &FillingSolution::line_solvable)
      .def_readonly("ambiguous", &FillingSolution::ambiguous)
      .def_readonly("ambiguous_complete", &FillingSolution::ambiguous_complete);
  py::class_<Recurrence>(module, "Recurrence")
      .def_readonly("start", &Recurrence::from)
      .def("lists",
           [](const Recurrence& self) {
             const auto [signature, terms, numerator, denominator] = self.as_fractions();
             return py::make_tuple(signature, terms, numerator, denominator);
           })
      .def_property_readonly("generating_function", &Recurrence::generating_function);

  py::class_<Result>(module, "Result")
      .def_property_readonly("value", &value_in)
      .def_readonly("k", &Result::k)
      .def_property_readonly(
          "is_heights",
          [](const Result& self) { return std::holds_alternative<Heights>(self.value); })
      .def_property_readonly(
          "is_no_way", [](const Result& self) { return std::holds_alternative<NoWay>(self.value); })
      .def_property_readonly("board", &Result::board)
      .def_property_readonly("verdict", [](const Result& self) { return self.verdict.get(); })
      .def("text",
           [](const Result& self) {
             if (std::holds_alternative<Puzzle>(self.value)) return givens_as_text(*self.problem);
             const auto* surface = std::get_if<Heights>(&self.value);
             return surface != nullptr ? to_text(*surface)
                                       : to_text(std::get<TilingProblem>(*self.problem),
                                                 std::get<Tiling>(self.value));
           })
      .def("draw", [](const Result& self, const std::string& suffix) {
        const ImageFormat format = suffix == ".png"   ? ImageFormat::png
                                   : suffix == ".pdf" ? ImageFormat::pdf
                                                      : ImageFormat::svg;
        return py::bytes(draw({&self, 1}, format));
      });
  module.def("write_file",
             [](const std::string& path, const std::string& bytes) { write_file(path, bytes); });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  bind_requests(module);
  bind_results(module);
}
