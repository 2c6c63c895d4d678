// Tilings one by one. Dominoes come from a matching. Other tiles come from backtracking, which is
// quick to a first tiling. Where it stalls, other searches help it to one, and where it meets
// mostly dead ends, a diagram of all tilings takes over. Lines have searches of their own.

#include <algorithm>
#include <set>

#include "jobs/first_tiling.hpp"
#include "jobs/ways.hpp"
#include "methods/backtracking/backtracker.hpp"
#include "methods/backtracking/line_search.hpp"
#include "methods/backtracking/rotations.hpp"
#include "methods/determinant/domino_lister.hpp"
#include "methods/determinant/matching.hpp"
#include "methods/pfaffian/matching.hpp"
#include "methods/tiling_diagram.hpp"
#include "model/obstacles.hpp"
#include "model/problem.hpp"
#include "plan/race.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

/// Lets one tiling of each orbit through: the one most like the first tiling that it is shown.
/// Those that a listing gives next are much like the first too, so few of them are turned away.
class OrbitFilter {
 public:
  OrbitFilter(const Task& task, const Cover& cover)
      : cover_(cover),
        are_lines_(task.instance->lines() != nullptr),
        images_(task.instance->placement_symmetries(cover)) {
    if (!images_.empty()) images_.erase(images_.begin());  // the identity
  }

  bool admits(Choices tiling) {
    if (images_.empty()) return true;
    std::erase_if(tiling, [&](std::uint32_t index) { return index >= images_.front().size(); });
    if (is_in_first_.empty()) {
      is_in_first_.resize(cover_.placements.size());
      for (const std::uint32_t index : tiling) is_in_first_[index] = true;
    }
    const std::vector<std::uint32_t> own = by_cell(tiling, nullptr);
    return std::ranges::none_of(
        images_, [&](const Permutation& image) { return by_cell(tiling, &image) < own; });
  }

 private:
  std::vector<std::uint32_t> by_cell(const Choices& tiling, const Permutation* image) const {
    std::vector<std::uint32_t> marks(cover_.cells);
    // Edges share their cells, so each has a mark of its own: whether it differs from the first
    // way.
    if (are_lines_) marks.assign(is_in_first_.begin(), is_in_first_.end());
    for (std::uint32_t index : tiling) {
      if (image != nullptr) index = (*image)[index];
      if (are_lines_) {
        marks[index] = is_in_first_[index] ? 0 : 1;
        continue;
      }
      for (const std::uint32_t cell : cover_.cells_of(cover_.placements[index]))
        marks[cell] = is_in_first_[index] ? 0 : index + 1;
    }
    return marks;
  }

  const Cover& cover_;
  bool are_lines_;
  std::vector<Permutation> images_;
  std::vector<bool> is_in_first_;
};

class Lister {
 public:
  Lister(TilingProblem problem, const Scope& scope, Options options)
      : problem_(std::move(problem)), options_(std::move(options)), context_(options_) {
    const std::string& method = options_.method;
    if (!method.empty() && method != "search" && method != "backtracking" &&
        method != sweep_name()) {
      bad_input("the method '{}' does not list tilings; use search or {}, or leave it out", method,
                sweep_name());
    }
    task_ = open_task(problem_, scope, verdict, context_);
    if (!task_) {
      mark_bare_cells();
      return;
    }
    cover_ = task_->cover(context_);
    legend_.emplace(problem_, scope, cover_);
    if (problem_.up_to_symmetry && cover_->cells > 0)
      filter_.emplace(task_of(problem_, Weighing(problem_, scope), {}), *cover_);
    verdict.method = method.empty() && task_->domino_board() != nullptr ? "matching" : "search";
    if (goes_by_diagram() && cover_->cells > 0) offer_ = diagram_offer();
  }

  std::optional<Tiling> next() {
    while (task_) {
      context_.poll();
      std::optional<Choices> found = verdict.method == "matching" ? next_matching() : next_cover();
      if (found && (!filter_ || filter_->admits(*found)))
        return legend_->tiling_of(std::move(*found));
      if (found) continue;
      if (verdict.notes.empty())
        verdict.notes = notes_on_none(problem_, why_none_was_found(problem_));
      task_.reset();
    }
    return std::nullopt;
  }

  [[nodiscard]] Plan plan() const {
    if (!task_) return {"none", verdict.notes.front()};
    if (verdict.method == "matching")
      return {"matching", "dominoes on a flat board come from a matching"};
    if (offer_) return offer_->plan;
    return {"search",
            "several searches take turns, and then a graph of all tilings; their cost shows only "
            "as they run"};
  }

  /// The method and, in case the first call of `next` finds nothing, the reasons.
  TilingSolution verdict;

 private:
  [[nodiscard]] std::string_view sweep_name() const {
    return problem_.lines ? "mates" : "frontier";
  }

  // Only a diagram knows which tilings are best.
  [[nodiscard]] bool goes_by_diagram() const {
    return options_.method == sweep_name() || task_.value().keeps_best;
  }

  void mark_bare_cells() {
    if (problem_.board.cell_names() != nullptr || problem_.lines) return;
    const Task task = task_of(problem_, {});
    if (task.instance->obstacle() || task.excerpt()) return;
    const Cover& cover = *task.cover(context_);
    const Legend legend(problem_, {}, task.cover(context_));
    const Lists by_cell = placements_by_cell(cover);
    for (std::size_t cell = 0; cell < problem_.board.area(); ++cell) {
      if (by_cell[cell].empty()) verdict.marked.push_back(legend.position(cell));
    }
  }

  std::optional<Choices> next_matching() {
    if (dominoes_) {
      return dominoes_->advance() ? std::optional(dominoes_of(*cover_, dominoes_->partners()))
                                  : std::nullopt;
    }
    determinant::Graph graph(task_->domino_board()->runs(), false);
    std::vector<std::uint32_t> crowded;
    if (auto partners = find_tiling(graph, context_, &crowded)) {
      return dominoes_of(*cover_,
                         dominoes_.emplace(std::move(graph), std::move(*partners)).partners());
    }
    std::ranges::sort(crowded);
    for (const std::uint32_t cell : crowded) verdict.marked.push_back(legend_->position(cell));
    const std::string why =
        crowded.size() == 1
            ? "the marked cell has no neighbour"
            : fmt::format("the {} marked cells each need a partner, but have only {} between them",
                          crowded.size(), counted(to_integer(crowded.size() - 1), "neighbour"));
    verdict.notes = notes_on_none(problem_, why);
    return std::nullopt;
  }

  std::optional<Choices> next_cover() {
    if (offer_ && !diagram_ && goes_by_diagram()) switch_to(*offer_);
    while (!diagram_) {
      // Until there is a tiling, ever longer tries in new orders get past an unlucky start.
      if (!search_ ||
          (found_ == 0 && !has_hint_ &&
           search_->work() > (work_between_looks + 100 * cover_->covered.size()) << tries_)) {
        search_ = new_search(tries_++);
      }
      const std::uint64_t before = search_->work();
      const Enumerator::Outcome outcome = search_->run(before + work_between_looks);
      work_ += search_->work() - before;
      if (outcome == Enumerator::Outcome::exhausted) return std::nullopt;
      context_.poll();
      if (outcome == Enumerator::Outcome::paused) {
        if (found_ == 0 && !has_hint_ && !seek_a_hint()) return std::nullopt;
        if (found_ > 0 || !has_hint_) consider_a_diagram();
        continue;
      }
      Choices tiling = search_->tiling();
      std::ranges::sort(tiling);
      if (++found_ * tiling.size() <= most_remembered) given_.insert(tiling);
      return tiling;
    }
    while (const auto labels = paths_->next()) {
      Choices tiling = diagram_->choices_of(*labels);
      std::ranges::sort(tiling);
      if (!given_.contains(tiling)) return tiling;
    }
    return std::nullopt;
  }

  std::unique_ptr<Enumerator> new_search(std::uint64_t seed, const Choices& hint = {}) {
    search_.reset();
    const Instance& instance = *task_.value().instance;
    if (const LineInstance* lines = instance.lines()) {
      return lines->branches() ? forest_search(*lines, *cover_)
                               : cycle_search(*lines, *cover_, seed, hint);
    }
    return std::make_unique<Backtracker>(*cover_, instance.lengthwise(*cover_).cells, seed, hint);
  }

  // Once the backtracking has had time for one pass over the board, the others get most of the
  // time. False if that shows that there is no tiling.
  bool seek_a_hint() {
    constexpr double longest_turn = 0.5;
    if (problem_.lines) return rotate_a_line();
    if (work_ < std::max<std::uint64_t>(100 * cover_->covered.size(), next_turn_)) return true;
    if (std::ranges::all_of(cover_->placements,
                            [](const Placement& each) { return each.size == 2; }) &&
        !task_->limits_copies())
      return follow(pfaffian::perfect_matching(*cover_, context_));
    const double seconds =
        std::min(longest_turn, 4 * cost::backtracker_work * static_cast<double>(work_));
    next_turn_ = work_ + static_cast<std::uint64_t>(seconds / 8 / cost::backtracker_work);
    if (!helpers_) helpers_.emplace(*task_, context_);
    follow(helpers_->run(seconds));
    return true;
  }

  bool rotate_a_line() {
    const LineInstance& lines = *task_.value().instance->lines();
    const bool is_one_line = lines.kind == Lines::Kind::path || lines.kind == Lines::Kind::cycle;
    if (!lines.is_spanning || !is_one_line || cover_->cells < 3) return true;
    if (!rotations_) rotations_.emplace(lines, *cover_);
    follow(rotations_->run(4 * work_between_looks));
    return true;
  }

  bool follow(const std::optional<Choices>& hint) {
    if (!hint) return false;
    helpers_.reset();
    has_hint_ = true;
    search_ = new_search(0, *hint);
    return true;
  }

  // Once the search has cost as much as a diagram would, the diagram is the better bet. Its
  // estimate may be far too low, so it gets no more than twice that time.
  void consider_a_diagram() {
    constexpr double patience = 0.04;
    const double seconds = cost::backtracker_work * static_cast<double>(work_);
    const double planning = cost::diagram_planning * static_cast<double>(cover_->covered.size());
    if (!options_.method.empty() || given_.size() < found_ ||
        seconds < std::max(patience + planning, next_try_))
      return;
    try {
      const TimedTurn turn(context_, 2 * seconds + 4 * patience);
      if (!offer_) offer_ = diagram_offer();
      if (seconds >= offer_->plan.seconds && context_.affords(offer_->plan)) switch_to(*offer_);
    } catch (const TurnIsOver&) {
      next_try_ = 4 * seconds;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      context_.poll();
      next_try_ = HUGE_VAL;
    }
  }

  Offer diagram_offer() {
    const Methods methods = require_methods(&Method::diagram, *task_, {options_.method});
    return best_offer(&Method::diagram, *task_, methods, context_).value();
  }

  void switch_to(const Offer& offer) {
    context_.require_affordable(offer.plan, "a narrower board", sweep_overestimate);
    diagram_ = offer.diagram();
    paths_.emplace(diagram_->diagram, diagram_->root);
    verdict.method = offer.plan.method;
  }

  static constexpr std::uint64_t work_between_looks = 2'000'000;
  static constexpr std::size_t most_remembered = 1'000'000;  // placements

  TilingProblem problem_;
  Options options_;
  Context context_;
  std::optional<Task> task_;  // absent once there is no more to list
  std::shared_ptr<const Cover> cover_;
  std::optional<Legend> legend_;
  std::optional<OrbitFilter> filter_;
  std::optional<DominoLister> dominoes_;
  std::unique_ptr<Enumerator> search_;
  std::optional<FirstTiling> helpers_;
  std::optional<Rotations> rotations_;
  std::uint64_t next_turn_ = 0;  // the work at which the helpers go on
  bool has_hint_ = false;
  std::uint64_t tries_ = 0;
  double next_try_ = 0;  // the search's seconds, when a diagram is to be tried again
  std::uint64_t work_ = 0;
  std::size_t found_ = 0;
  std::set<Choices> given_;
  std::optional<Offer> offer_;
  std::shared_ptr<const TilingDiagram> diagram_;
  std::optional<Diagram::Paths> paths_;
};

/// Lists the tilings of the first scope that has any.
class ScopedLister {
 public:
  ScopedLister(const TilingProblem& problem, const Options& options)
      : problem_(problem), options_(options), scopes_(scopes_to_try(problem, options)) {
    do {
      lister_.emplace(problem_, scopes_[opened_++], options_);
    } while (opened_ < scopes_.size() && lister_->verdict.method == "none");
  }

  std::optional<Tiling> next() {
    std::optional<Tiling> tiling = lister().next();
    if (!tiling && opened_ < scopes_.size())
      tiling = lister_.emplace(problem_, scopes_[opened_], options_).next();
    opened_ = scopes_.size();
    return tiling;
  }
  Lister& lister() { return lister_.value(); }

 private:
  TilingProblem problem_;
  Options options_;
  std::vector<Scope> scopes_;
  std::size_t opened_ = 0;
  std::optional<Lister> lister_;
};

}  // namespace

TilingSolution solve(const TilingProblem& problem, const Options& options) {
  TilingProblem any = problem;
  any.up_to_symmetry = false;  // the first tiling always stands for its orbit
  ScopedLister scoped(any, options);
  std::optional<Tiling> tiling = scoped.next();
  scoped.lister().verdict.tiling = std::move(tiling);
  return std::move(scoped.lister().verdict);
}

Plan explain_solve(const TilingProblem& problem, const Options& options) {
  return ScopedLister(problem, options).lister().plan();
}

Solutions<Tiling> solutions(const TilingProblem& problem, const Options& options) {
  return [lister = std::make_shared<ScopedLister>(problem, options)] { return lister->next(); };
}

}  // namespace tilecount
