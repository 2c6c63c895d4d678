// A request is a problem, a question about it and the way to run it, as the texts of their options.
// The command, Python and the page all fill one in, by the names in one table, so that an option
// means the same in each.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "io/text.hpp"
#include "tilecount/board.hpp"
#include "tilecount/options.hpp"

namespace tilecount {

using Argument = std::optional<std::string>;

struct Request {
  /// "count", "solve", "sample", "odds", "draw", "sequence", "recurrence" or "growth".
  std::string command;
  Argument by;
  Argument range;
  bool flat = false;
  bool data = false;
  Argument from;
  Argument digits;
  bool heights = false;
  Argument limit;
  bool all = false;
  bool unique = false;
  bool make_unique = false;
  Argument samples;
  Argument seed;
  bool exact = false;
  bool explain = false;

  Argument board;
  Argument graph;
  Argument grid;
  Argument cells;
  std::vector<std::string> blocks;
  Argument layers;
  Argument wrap;
  Argument tiles;
  Argument moves;
  Argument colours;
  Argument board_colours;
  bool up_to_symmetry = false;

  std::vector<std::string> rule;
  Argument symbols;
  Argument wang;
  std::vector<std::string> apart;
  std::vector<std::string> around;
  std::vector<std::string> forbid;
  Argument border;

  Argument lines;
  std::vector<std::string> ends;
  bool spanning = false;

  bool gaps = false;
  std::vector<std::string> weight;
  Argument weights;
  Argument period;
  Argument most;
  Argument fewest;

  Argument clues;
  Argument rows;
  Argument columns;
  Argument format;
  Argument from_picture;
  Argument size;
  Argument palette;
  Argument given;

  Argument modulus;
  Argument method;
  bool check = false;
  Argument threads;
  Argument memory;
  Argument time_limit;
  Argument simd;
  Argument order;
  Argument checkpoint;
  Argument checkpoint_interval;

  /// A board that needs no reading, in place of `board`.
  std::optional<Board> ready_board;
  /// By the name of an option, or "board": the bytes of its file, where that is not to be opened.
  /// Under "window" are more patterns to forbid, which are never turned.
  std::map<std::string, std::string, std::less<>> contents;
  /// Every other file that the request names is read by this.
  FileReader read = read_file;
  /// Takes each sentence for the user, on what may have been misread.
  std::function<void(const std::string&)> on_note = [](const std::string&) {};

  /// Sets an option, adds to one that is repeatable, or raises a flag. Throws if there is none.
  void set(std::string_view name, const std::string& text);
};

/// Options that a command takes all of, or none.
enum class OptionGroup {
  by,
  range,
  from,
  digits,
  heights,
  limit,
  solve,
  making,
  sample,
  seed,
  odds,
  explain,
  board,
  rules,
  lines,
  weights,
  clues,
  modulus,
  method,
  check,
  running,
  order,
  checkpoint
};

struct OptionEntry {
  std::string_view name;  ///< Without dashes. Python writes '_' for '-'.
  std::variant<Argument Request::*, std::vector<std::string> Request::*, bool Request::*> member;
  OptionGroup group;
  std::string_view form;
  std::string_view help;
  std::string_view short_name = {};
};

std::span<const OptionEntry> option_table();

/// Those that a command takes, in the order of its help. None if there is no such command.
std::vector<OptionGroup> groups_of(std::string_view command);

/// Those that the texts give; the callbacks are left to the caller.
Options parse_options(const Request& request);

}  // namespace tilecount
