#pragma once

#include "invocation.hpp"
#include "jobs/result.hpp"
#include "output_stream.hpp"

namespace tilecount::app {

/// Shows results as they come: as text, as lines of JSON, or at the end as one picture.
class Printer {
 public:
  Printer(const Invocation& request, const Options& options)
      : request_(request), options_(options), output_(request) {}

  void add(Result result);
  Status finish();

 private:
  void show(const Plan& plan, const Result&);
  void show(const Count& count, const Result& result);
  void show(const CountsByCopies& counts, const Result& result);
  void show(const Recurrence& recurrence, const Result& result);
  void show(const Tiling& tiling, const Result& result);
  void show(const Growth& growth, const Result& result);
  void show(const Heights& heights, const Result& result);
  void show(const Filling& filling, const Result& result);
  void show(const Odds& odds, const Result& result);
  void show(const NoWay& none, const Result& result);
  void show(const Uniqueness& uniqueness, const Result& result);
  void show(const Puzzle&, const Result& result);
  void show_numbers(const std::string& text, const Provenance& provenance, const Result& result);
  void show_way(const std::string& text);

  const Invocation& request_;
  const Options& options_;
  OutputStream output_;
  std::vector<Result> to_draw_;
  bool has_shown_a_way_ = false;
  bool has_open_line_ = false;
  bool has_long_term_ = false;
  std::string last_word_;  // for standard error, once the answer is whole
  Status status_ = Status::answered;
};

}  // namespace tilecount::app
