// What running cases found, as plain data, and the text that users read about it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_error.h"
#include "io/printable.h"
#include "io/tensors/tensor.h"
#include "model/findings/finding.h"
#include "model/machine/config.h"
#include "model/timing/profile.h"
#include "report/divergence.h"
#include "report/line_coverage.h"
#include "report/sketch.h"

namespace vusim {

enum class Status : std::uint8_t { passed, failed, skipped };
inline constexpr std::array<std::string_view, 3> status_names{"passed", "failed", "skipped"};
constexpr std::string_view name_of(Status status) { return status_names[static_cast<unsigned>(status)]; }

enum class FailureKind : std::uint8_t {
  golden,
  tensor,
  findings,
  cycles,
  rejection,
  backend,
  bad_input,  ///< a mistake in the user's files that showed only once the case ran
  crash,
  timeout,
  stopped,  ///< by --stop-on
};
inline constexpr std::array<std::string_view, 10> failure_kind_names{
    "golden",  "tensor",    "findings", "cycles",  "rejection",
    "backend", "bad-input", "crash",    "timeout", "stopped"};
constexpr std::string_view name_of(FailureKind kind) {
  return failure_kind_names[static_cast<unsigned>(kind)];
}

/// One element that is not what it should be.
struct Difference {
  std::uint64_t index = 0;  ///< flat, row-major
  Dimensions coordinates{};
  std::string expected{};
  std::string expected_hex{};
  std::string actual{};
  std::string actual_hex{};

  bool operator==(const Difference&) const = default;
};

/// One execution of an instruction.
struct Issued {
  std::string text{};
  std::string file{};
  std::uint32_t line = 0;
  unsigned core = 0;
  std::uint64_t number = 0;  ///< on its core, from 1

  bool operator==(const Issued&) const = default;
};

/// How a tensor departs from what it should hold.
struct Mismatch {
  std::string tensor{};
  std::uint64_t differing = 0;
  std::vector<Difference> first{};
  /// Where the first differing element lies: in the UB of this core, or else in GM.
  std::optional<unsigned> ub_core{};
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;  ///< 0 if it lies in neither

  bool operator==(const Mismatch&) const = default;
};

/// One reason why a case failed.
struct Failure {
  FailureKind kind = FailureKind::golden;
  std::string message{};
  std::optional<Mismatch> mismatch{};
  /// With a mismatch, the instruction that last wrote its first element; else the one to blame.
  std::optional<Issued> instruction{};
  std::optional<Rule> rule{};  ///< of the finding that was missing or unexpected

  bool operator==(const Failure&) const = default;
};

/// Lets some cases pass in spite of one kind of failure.
struct Waiver {
  std::string cases{};  ///< a glob
  std::string rule{};   ///< a rule of the checker, or a kind of failure
  std::string reason{};
  std::string file{};
  std::uint32_t line = 0;

  bool operator==(const Waiver&) const = default;
};

struct WaivedFailure {
  Failure failure{};
  Waiver waiver{};

  bool operator==(const WaivedFailure&) const = default;
};

struct UnneededWaiver {
  Waiver waiver{};
  std::string message{};
};

struct OperationCount {
  std::string operation{};
  std::uint64_t compared = 0;
  std::uint64_t mirrored = 0;  ///< run on the model alone, with its result copied into the design

  bool operator==(const OperationCount&) const = default;
};

/// What came of letting a design run a case's races as they stand.
struct RaceTrial {
  std::uint64_t schedules = 0;  ///< that were tried
  std::string schedule{};       ///< the one that corrupted the result; empty if none did
  std::string effect{};
  std::optional<Divergence> cause{};  ///< the first write that went wrong
  std::string waveform{};

  bool is_confirmed() const { return !schedule.empty(); }
  bool operator==(const RaceTrial&) const = default;
};

/// What running a case in lockstep with RTL came to.
struct LockstepResult {
  std::vector<OperationCount> operations{};  ///< for a vector unit, only those of its pipe
  std::uint64_t bytes_compared = 0;
  std::uint64_t bytes_undefined = 0;
  std::uint64_t elements_tolerated = 0;
  /// For a whole core, those of the run; for a vector unit, those with work in flight, over all cores. The
  /// model's is given only if the two can be compared.
  std::uint64_t rtl_cycles = 0;
  std::optional<std::uint64_t> model_cycles{};
  std::optional<Divergence> divergence{};
  std::vector<std::uint64_t> line_hits{};  ///< for each point of `DesignUnderTest::lines`
  std::string toggled{};                   ///< a 0 or a 1 for each bit of its toggles
  bool whole_core = false;
  std::optional<RaceTrial> race{};

  bool operator==(const LockstepResult&) const = default;
};

/// The design of a co-simulation.
struct DesignUnderTest {
  std::string name{};
  std::string hash{};
  double back_pressure = 0;
  std::uint64_t seed = 0;
  bool hostile = false;
  std::string plusargs{};
  bool explains_smallest_only = false;  ///< of the cases that fail alike, only one has left files
  std::optional<LineCoverage> lines{};  ///< if it was built to count them
};

/// How often each coverage bin was hit, by its name.
using BinHits = std::map<std::string, std::uint64_t>;

struct CaseResult {
  std::uint64_t instructions = 0;
  std::uint64_t compared = 0;  ///< the instructions that were held to the golden reference
  std::vector<Finding> findings{};
  std::vector<Failure> failures{};
  std::vector<WaivedFailure> waived{};
  std::vector<std::string> remarks{};  ///< checks that could not be made or were waived, and why
  std::string printed{};               ///< by the kernel, and then by the design
  std::optional<std::string> skip_reason{};
  std::optional<Profile> profile{};  ///< if the case ran with timing on
  std::optional<LockstepResult> lockstep{};
  /// Likewise, and if it was asked for: the run as report/record_bytes.h packs it, far smaller than its
  /// slices.
  std::optional<std::string> trace{};
  std::optional<Sketch> sketch{};  ///< if it was asked for
  BinHits bins{};                  ///< likewise, and if the case passed

  Status status() const;
  bool operator==(const CaseResult&) const = default;
};

/// Where and when a launch of a host's program ran.
struct Placement {
  std::string stream{};
  double start_us = 0;            ///< from the program's first launch
  std::vector<unsigned> cores{};  ///< of the machine, for those of each wave in turn
};

struct ReportedCase {
  std::string suite{};
  std::string name{};
  FilePlace place{};
  MachineConfig config{};
  std::string rerun{};  ///< a shell command
  CaseResult result{};
  std::optional<Placement> placement{};  ///< if it was timed
};

struct RunReport {
  std::string version{};
  MachineConfig config{};  ///< the command line's; a suite or a case may choose another
  bool strict = false;
  std::vector<ReportedCase> cases{};
  std::optional<DesignUnderTest> design{};
  std::vector<UnneededWaiver> unneeded_waivers{};  ///< each fails the run

  std::uint64_t count(Status status) const;
};

/// Moves a case's line hits and toggles into the design's sum, or drops them if it did not pass.
void gather_lines(RunReport& report, CaseResult& result);

Failure failure_of(const Divergence& divergence);

/// The lines that users read, each ending in a newline.
std::string describe(const Failure& failure);
std::string describe(const Placement& placement, const Profile& profile);
/// Everything known about a failed case: its failures, its findings and the command that reruns it.
std::string describe_failed(const ReportedCase& reported);

}  // namespace vusim
