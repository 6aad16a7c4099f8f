// Runs a kernel and gives its errors and warnings, for tests that are about verdicts alone.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "ascendc/launch.h"
#include "kernel_operator.h"
#include "model/chip.h"

class VerdictTest : public testing::Test {
 protected:
  using Words = AscendC::LocalTensor<std::int32_t>;
  using Gm = AscendC::GlobalTensor<std::int32_t>;
  /// Each as "error rule-id" or "warning rule-id".
  using Verdicts = std::set<std::string>;
  using Kernel = std::function<void(const Gm&)>;

  static constexpr std::size_t gm_words = 1 << 16;

  /// On a new chip, whose cores start in the modes that the last launch left.
  Verdicts launch(unsigned cores, const Kernel& kernel) {
    const auto chip = std::make_unique<vusim::Chip>(config, cores, vusim::Surroundings{memory_, &modes_});
    const vusim::BufferId id =
        chip->declare({"gm", vusim::Position::gm, vusim::ElementType::s32, 0, 4 * gm_words});
    memory_.find(0)->definedness().undefine(memory_.find(0)->range());
    chip->load(id, std::as_bytes(std::span(initial)));
    vusim::ascendc::launch(*chip, [&] { kernel(vusim::ascendc::global_at(words())); });

    Verdicts verdicts;
    reports.clear();
    for (const vusim::Finding& finding : chip->findings().all()) {
      if (finding.severity == vusim::Severity::note) continue;
      verdicts.insert(std::string(name_of(finding.severity)) + " " + std::string(name_of(finding.rule)));
      reports += describe(finding);
    }
    return verdicts;
  }
  void expect(unsigned cores, const Verdicts& wanted, const Kernel& kernel,
              vusim::ascendc::Caller caller = {}) {
    const testing::ScopedTrace trace(caller.site().file, static_cast<int>(caller.site().line), "the launch");
    const Verdicts found = launch(cores, kernel);
    EXPECT_EQ(found, wanted) << reports;
  }
  std::int32_t* words() { return reinterpret_cast<std::int32_t*>(memory_.find(0)->at(0)); }

  static void drain() { AscendC::PipeBarrier<PIPE_ALL>(); }
  static void flush(const Gm& line) {
    AscendC::DataCacheCleanAndInvalid<std::int32_t, AscendC::CacheLine::SINGLE_CACHE_LINE>(line);
  }
  static Words ub(std::uint64_t address = 0, std::int64_t count = 512) {
    return {AscendC::TPosition::VECCALC, address, count};
  }
  /// A block of that value, by a copy that starts when all before it is done.
  static void store(const Gm& place, std::int32_t value, vusim::ascendc::Caller caller = {}) {
    drain();
    AscendC::Duplicate(ub(8192), value, 8);
    drain();
    AscendC::DataCopy(place, ub(8192), 8, caller);
  }
  static std::int32_t load(const Gm& place, vusim::ascendc::Caller caller = {}) {
    drain();
    AscendC::DataCopy(ub(16384), place, 8, caller);
    drain();
    return ub(16384).GetValue(0);
  }

  vusim::MachineConfig config;
  /// What GM starts with. The rest of it is undefined.
  std::vector<std::int32_t> initial = std::vector<std::int32_t>(gm_words);
  std::string reports;

 private:
  vusim::GlobalMemory memory_;
  std::vector<vusim::LeftoverModes> modes_;
};
