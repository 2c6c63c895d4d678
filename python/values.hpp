// The library's values as Python's own, and back. A cell is what python/tilecount shows: its row,
// its place in that row and, in a box, its layer; or a vertex's name in place of the first two.

#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "jobs/result.hpp"

namespace pybind11::detail {

// In hexadecimal, which is linear in time and free of Python's limit on decimal digits.
template <>
struct type_caster<tilecount::Integer> {
  PYBIND11_TYPE_CASTER(tilecount::Integer, const_name("int"));
  static handle cast(const tilecount::Integer& number, return_value_policy, handle) {
    return PyLong_FromString(number.get_str(16).c_str(), nullptr, 16);
  }
};

// An int where it is whole.
template <>
struct type_caster<tilecount::Fraction> {
  PYBIND11_TYPE_CASTER(tilecount::Fraction, const_name("int | Fraction"));
  static handle cast(const tilecount::Fraction& number, return_value_policy, handle) {
    object above = pybind11::cast(tilecount::Integer(number.get_num()));
    if (number.get_den() == 1) return above.release();
    return module_::import("fractions")
        .attr("Fraction")(above, tilecount::Integer(number.get_den()))
        .release();
  }
};

}  // namespace pybind11::detail

namespace tilecount::python {

namespace py = pybind11;

/// The name of the result's type, and its value in plain numbers, strings and tuples.
py::tuple plain_value(const Result& result);

/// The other way, for what can be drawn. The value may have been edited, so this throws unless it
/// fits the problem.
Result result_of(const SharedProblem& problem, const std::string& type, const py::object& value);

/// For each chance, the cells of its tile as that is turned, shifted to the corner.
py::list shapes_in(const Result& odds);

/// Of the array that holds all cells.
std::vector<std::uint64_t> sides_of(const Problem& problem);

}  // namespace tilecount::python
