// The library as tilecount._core. python/tilecount turns Python's values into these.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "interpreter_lock.hpp"
#include "io/numbers.hpp"
#include "io/output_file.hpp"
#include "io/problems.hpp"
#include "io/text.hpp"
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

using Unlocked = py::call_guard<python::Unlocked>;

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
  constexpr int level_of_the_caller = 2;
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

void bind_problems(py::module_& module) {
  const py::class_<Options> options(module, "Options");
  const py::class_<Family> family(module, "Family");
  const py::class_<FillingProblem> filling(module, "FillingProblem");
  py::class_<Board>(module, "Board")
      .def_property_readonly("is_flat", &Board::is_flat)
      .def("name_of", [](const Board& board, std::size_t row) {
        const std::vector<std::string>* names = board.cell_names();
        return names == nullptr ? std::nullopt : std::optional(names->at(row));
      });
  py::class_<TilingProblem>(module, "TilingProblem").def_readonly("board", &TilingProblem::board);
  py::class_<Request>(module, "Request")
      .def(py::init([] {
        Request request;
        request.on_note = warn;
        return request;
      }))
      .def_readwrite("board", &Request::board)
      .def_readwrite("ready_board", &Request::ready_board)
      .def("set", &Request::set)
      .def("give", [](Request& request, const std::string& name,
                      std::string bytes) { request.contents[name] = std::move(bytes); })
      .def("options", &options_of)
      .def("family", &family_of)
      .def("problem", [](const Request& request) -> std::variant<TilingProblem, FillingProblem> {
        if (asks_for_clues(request)) return filling_problem(request);
        return tiling_problem(request);
      });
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
  py::class_<Odds>(module, "Odds")
      .def_readonly("has_ways", &Odds::has_ways)
      .def_readonly("chances", &Odds::chances);
  py::class_<FillingSolution>(module, "FillingSolution")
      .def_readonly("filling", &FillingSolution::filling)
      .def_readonly("unique", &FillingSolution::unique)
      .def_readonly("line_solvable", &FillingSolution::line_solvable)
      .def_readonly("ambiguous", &FillingSolution::ambiguous)
      .def_readonly("ambiguous_complete", &FillingSolution::ambiguous_complete);
  py::class_<Recurrence>(module, "Recurrence")
      .def_readonly("signature", &Recurrence::signature)
      .def_readonly("start", &Recurrence::from)
      .def_readonly("terms", &Recurrence::terms)
      .def_readonly("numerator", &Recurrence::numerator)
      .def_readonly("denominator", &Recurrence::denominator)
      .def_property_readonly("generating_function", &Recurrence::generating_function);

  const auto format = [](bool is_png) { return is_png ? ImageFormat::png : ImageFormat::svg; };
  module.def("tiling_text",
             [](const Board& board, const Tiling& tiling) { return to_text(board, tiling); });
  module.def("draw_tiling", [=](const Board& board, const Tiling& tiling, bool is_png) {
    return py::bytes(draw(board, {&tiling, 1}, format(is_png)));
  });
  module.def("draw_filling", [=](const FillingProblem& problem, const Filling& filling,
                                 const std::vector<Cell>& ambiguous, bool is_png) {
    return py::bytes(draw(problem, {&filling, 1}, ambiguous, format(is_png)));
  });
  module.def("draw_odds", [=](const TilingProblem& problem, const Odds& odds, bool is_png) {
    return py::bytes(draw(problem.board, odds, format(is_png)));
  });
  module.def("draw_odds", [=](const FillingProblem& problem, const Odds& odds, bool is_png) {
    return py::bytes(draw(problem, odds, format(is_png)));
  });
  module.def("write_file",
             [](const std::string& path, const std::string& bytes) { write_file(path, bytes); });
}

template <class Problem, class Way>
void bind_questions(py::module_& module, const char* lister) {
  struct Lister {
    Solutions<Way> next;
  };
  py::class_<Lister>(module, lister)
      .def(
          "next", [](const Lister& self) { return self.next(); }, Unlocked());
  module.def(
      "solutions",
      [](const Problem& problem, const Options& options) {
        return Lister{solutions(problem, options)};
      },
      Unlocked());
  module.def(
      "count",
      [](const Problem& problem, const Options& options) { return count(problem, options).value; },
      Unlocked());
  module.def(
      "sample",
      [](const Problem& problem, const std::string& number, const std::string& seed,
         const Options& options) {
        std::vector<Way> ways;
        sample(
            problem, {parse_number(number, "n"), parse_number(seed, "seed")},
            [&](const Way& way) { ways.push_back(way); }, options);
        return ways;
      },
      Unlocked());
  module.def(
      "odds",
      [](const Problem& problem, bool exact, const Options& options) {
        return odds(problem, exact ? Precision::exact : Precision::rounded, options);
      },
      Unlocked());
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  bind_problems(module);
  bind_results(module);
  bind_questions<TilingProblem, Tiling>(module, "TilingLister");
  bind_questions<FillingProblem, Filling>(module, "FillingLister");
  module.def(
      "solve",
      [](const TilingProblem& problem, const Options& options) {
        return solve(problem, options).tiling;
      },
      Unlocked());
  module.def(
      "solve",
      [](const FillingProblem& problem, const Options& options) { return solve(problem, options); },
      Unlocked());
  module.def(
      "count_by",
      [](const TilingProblem& problem, const std::string& tile, const Options& options) {
        return count_by(problem, tile, options).values;
      },
      Unlocked());
  module.def(
      "sequence",
      [](const Family& family, const std::string& range, const Options& options) {
        std::vector<Integer> terms;
        sequence(
            family, parse_range(range),
            [&](std::uint64_t, const Count& term) { terms.push_back(term.value); }, options);
        return terms;
      },
      Unlocked());
  module.def(
      "sequence_by",
      [](const Family& family, const std::string& tile, const std::string& range,
         const Options& options) {
        std::vector<std::vector<Integer>> terms;
        sequence_by(
            family, tile, parse_range(range),
            [&](std::uint64_t, const CountsByCopies& term) { terms.push_back(term.values); },
            options);
        return terms;
      },
      Unlocked());
  module.def("recurrence", &recurrence, Unlocked());
}
