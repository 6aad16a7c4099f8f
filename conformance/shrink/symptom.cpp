#include "conformance/shrink/symptom.h"

#include <fmt/format.h>

#include <algorithm>

namespace vusim::conformance {
namespace {

bool lists(const Expectation& expect, Rule rule) {
  return std::ranges::count(expect.errors, rule, &ExpectedFinding::rule) != 0 ||
         std::ranges::count(expect.warnings, rule, &ExpectedFinding::rule) != 0;
}

}  // namespace

Symptoms symptoms_of(const Case& test, const CaseResult& result) {
  Symptoms symptoms;
  for (const Failure& failure : result.failures) {
    Symptom symptom{.kind = failure.kind, .rule = failure.rule};
    if (failure.kind == FailureKind::backend && result.lockstep && result.lockstep->divergence)
      symptom.divergence = result.lockstep->divergence->kind;
    symptom.missing = failure.rule && lists(test.expect, *failure.rule);
    if (!failure.rule || symptom.missing) {
      symptoms.insert(symptom);
      continue;
    }
    for (const Finding& finding : result.findings) {
      symptom.line = finding.line;
      if (finding.rule == failure.rule) symptoms.insert(symptom);
    }
  }
  return symptoms;
}

std::optional<Symptom> leading_symptom(const Symptoms& symptoms) {
  using enum FailureKind;
  for (const FailureKind kind : {crash, timeout, backend, golden, findings}) {
    const auto found = std::ranges::find(symptoms, kind, &Symptom::kind);
    if (found != symptoms.end()) return *found;
  }
  return std::nullopt;
}

std::string describe(const Symptom& symptom) {
  if (symptom.rule)
    return fmt::format("{} {} finding", symptom.missing ? "a missing" : "an unexpected",
                       name_of(*symptom.rule));
  if (symptom.divergence) return fmt::format("a lockstep divergence ({})", name_of(*symptom.divergence));
  if (symptom.kind == FailureKind::golden) return "a golden mismatch";
  if (symptom.kind == FailureKind::backend) return "a failure of the backend";
  return fmt::format("a {}", name_of(symptom.kind));
}

}  // namespace vusim::conformance
