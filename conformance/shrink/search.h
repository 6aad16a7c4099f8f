// The smallest case so far, and the trial that a candidate must pass to take its place.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/shrink/shrinker.h"
#include "conformance/shrink/symptom.h"

namespace vusim::conformance {

/// In a process of its own, and leaving no file.
CaseResult run_apart(const Case& test, Backend& backend, const ShrinkOptions& options);

// NOLINTBEGIN(bugprone-unchecked-optional-access): only a case with a program is shrunk
inline std::vector<Statement>& statements_of(Case& test) { return test.program->statements; }
inline const std::vector<Statement>& statements_of(const Case& test) { return test.program->statements; }
// NOLINTEND(bugprone-unchecked-optional-access)

Contents contents_of(std::vector<std::byte> bytes);

/// Statements keep the lines that they had in the original, which is how a finding is known again.
class Search {
 public:
  using Edit = std::function<void(Case&)>;

  /// Runs the case. If that gives no target, there is nothing to search for.
  Search(Case test, Backend& backend, const ShrinkOptions& options);

  const std::optional<Symptom>& target() const { return target_; }
  /// False if the model itself misses the finding: then nothing can tell whether a candidate deserves it.
  bool can_judge() const;

  /// An accepted attempt invalidates references into these.
  const Case& best() const { return best_; }
  const std::vector<Statement>& statements() const { return statements_of(best_); }

  /// Edits a copy of the best case, which it replaces if it is new, shows the target, and fails in no new
  /// way. The edit need not mend blocks' partners or operands' bounds, and may leave blocks empty.
  bool attempt(const Edit& edit);
  /// Finds by bisection how far towards `floor` a number can go.
  void lower(std::int64_t floor, std::int64_t value, const std::function<void(Case&, std::int64_t)>& set);
  /// What `work` returns in a process of its own, at the cost of a run. Nothing if it fails.
  std::optional<std::string> ask(const std::function<std::string()>& work);

  std::size_t accepted() const { return accepted_; }
  std::size_t runs() const { return runs_; }
  bool out_of_runs() const { return spent_ >= options_.most_runs; }

 private:
  Symptoms run(const Case& test, Backend& backend);
  bool needs_witness() const;
  bool passes_trial(Case& candidate);
  void count_run(bool timed_out);

  Case best_;
  Backend* backend_;
  ShrinkOptions options_;
  Symptoms symptoms_;
  Symptoms model_symptoms_;
  std::optional<Symptom> target_;
  std::set<std::size_t> tried_;
  std::size_t accepted_ = 0;
  std::size_t runs_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace vusim::conformance
