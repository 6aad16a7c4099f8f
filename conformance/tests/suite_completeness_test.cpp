// The shipped suites must keep up with the operation table and the list of rules.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "formats/suite.h"
#include "isa/lanes.h"
#include "isa/operation.h"

namespace vusim {
namespace {

constexpr std::array archs{Arch::v2201, Arch::v2002};

const std::vector<Case>& shipped_cases() {
  static const std::vector<Case> cases = [] {
    const std::filesystem::path suites = VUSIM_SOURCE_DIR "/conformance/suites";
    std::vector<Case> all;
    for (const auto& file : find_suites({suites / "instructions", suites / "rules"})) {
      std::ranges::move(load_suite(file, {}), std::back_inserter(all));
    }
    return all;
  }();
  return cases;
}

/// What must occur, named so that a failure reads as a list of cases to write.
using Names = std::set<std::string>;

std::string signature_name(const Operation& op, Arch arch, Signature signature) {
  if (!op.typed) return fmt::format("{} on {}", op.mnemonic, name_of(arch));
  return fmt::format("{} from {} to {} with round={} on {}", op.mnemonic, name_of(signature.type),
                     name_of(signature.dst_type), name_of(signature.round), name_of(arch));
}

std::string form_name(const Operation& op, Arch arch, std::string_view form) {
  return fmt::format("{} with {} on {}", op.mnemonic, form, name_of(arch));
}

std::string_view form_of(const Instruction& instruction, bool counter_mode) {
  if (instruction.mask.form == MaskForm::count) return "count=";
  if (counter_mode) return "Counter mode";
  if (instruction.mask.form == MaskForm::length) return "mask=";
  return instruction.mask.form == MaskForm::bits ? "bits=" : "the register's mask";
}

MaskState follow_mask(const Instruction& instruction, Arch arch, MaskState mask) {
  if (instruction.op == Opcode::set_mask_count) mask.counter = true;
  if (instruction.op == Opcode::set_mask_norm) mask.counter = false;
  return operation(instruction.op).shape->takes(Parameter::mask) ? mask_after(instruction, arch, mask) : mask;
}

/// The signatures and mask forms in the cases that expect no error.
Names exercised() {
  Names names;
  for (const Case& test : shipped_cases()) {
    if (!test.program || test.skip || !test.expect.errors.empty()) continue;
    const Arch arch = test.config.arch;
    MaskState mask;
    ProgramCursor cursor(*test.program, 0);
    while (const Instruction* instruction = cursor.next(0)) {
      const Operation& op = operation(instruction->op);
      names.insert(signature_name(op, arch, {instruction->type, instruction->dst_type, instruction->round}));
      names.insert(form_name(op, arch, form_of(*instruction, mask.counter)));
      mask = follow_mask(*instruction, arch, mask);
    }
  }
  return names;
}

void expect_all(Names wanted, const Names& found) {
  ASSERT_FALSE(wanted.empty());
  std::erase_if(wanted, [&](const std::string& name) { return found.contains(name); });
  EXPECT_TRUE(wanted.empty()) << fmt::format("no shipped case has:\n  {}", fmt::join(wanted, "\n  "));
}

TEST(ShippedSuites, RunEveryOperationInEverySignature) {
  Names wanted;
  for (const Operation& op : operations) {
    for (const Arch arch : archs) {
      for (const Signature signature : signatures(op, arch))
        wanted.insert(signature_name(op, arch, signature));
    }
  }
  expect_all(wanted, exercised());
}

TEST(ShippedSuites, RunEveryMaskableOperationInEveryForm) {
  Names wanted;
  for (const Operation& op : operations) {
    for (const Arch arch : archs) {
      if (!op.shape->takes(Parameter::mask) || !available(op, arch)) continue;
      for (const char* form : {"mask=", "bits=", "Counter mode", "the register's mask"}) {
        wanted.insert(form_name(op, arch, form));
      }
      // vcopy's count form assembles only so that the checker can refuse it.
      if (op.shape->takes(Parameter::count) && op.opcode != Opcode::vcopy) {
        wanted.insert(form_name(op, arch, "count="));
      }
    }
  }
  expect_all(wanted, exercised());
}

TEST(ShippedSuites, ExpectEveryRuleThatAProgramCanBreak) {
  Names wanted;
  for (const RuleInfo& rule : rules) {
    const bool kernels_only = rule.rule == Rule::attr_fallback || rule.rule == Rule::mask_state;
    if (!kernels_only) wanted.emplace(rule.id);
  }
  Names expected;
  for (const Case& test : shipped_cases()) {
    if (test.skip) continue;
    for (const ExpectedFinding& error : test.expect.errors) expected.emplace(name_of(error.rule));
    for (const ExpectedFinding& warning : test.expect.warnings) expected.emplace(name_of(warning.rule));
  }
  expect_all(wanted, expected);
}

}  // namespace
}  // namespace vusim
