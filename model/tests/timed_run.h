// A machine of round numbers, and the pieces of which the timing model's tests build their programs.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/tests/test_bench.h"
#include "model/timing/estimate.h"

namespace vusim::timed {

using Settings = std::map<std::string_view, double>;

inline MachineConfig with(MachineConfig config, const Settings& settings) {
  for (const auto& [name, value] : settings) {
    const auto key = std::ranges::find(config_keys(), name, &ConfigKey::name);
    if (key == config_keys().end()) throw std::invalid_argument(std::string(name));
    std::visit([&]<typename T>(T MachineConfig::* member) { config.*member = static_cast<T>(value); },
               key->member);
  }
  return config;
}

/// The vector pipe as it ships; elsewhere round numbers, and shared bandwidth to spare. A GB/s is a byte a
/// cycle.
inline MachineConfig round_machine(const Settings& settings = {}) {
  const Settings round{{"clock_mhz", 1000},
                       {"scalar.issue_cycles", 2},
                       {"scalar.dispatch_cycles", 0},
                       {"scalar.control_cycles", 1},
                       {"scalar.access_cycles", 10},
                       {"scalar.miss_cycles", 150},
                       {"sync.flag_cycles", 8},
                       {"sync.barrier_cycles", 1},
                       {"sync.core_barrier_cycles", 400},
                       {"vector.long_latency_cycles", 9},
                       {"dma.interval_cycles", 20},
                       {"dma.load_bytes_per_cycle", 128},
                       {"dma.store_bytes_per_cycle", 64},
                       {"dma.load_hit_cycles", 200},
                       {"dma.load_miss_cycles", 500},
                       {"dma.store_hit_cycles", 70},
                       {"dma.store_miss_cycles", 100},
                       {"l2.gb_per_s", 8192},
                       {"hbm.gb_per_s", 8192},
                       {"hbm.request_overhead_bytes", 0},
                       {"hbm.write_cost", 2}};
  return with(with({}, round), settings);
}

/// `a`, `b` and `c` lie where an add of them has no bank conflict; `ah`, `bh` and `ch` are the same bytes as
/// f16.
class TimedRun : public TestBench {
 public:
  explicit TimedRun(const std::string& program, const MachineConfig& config = round_machine(),
                    unsigned cores = 1)
      : TestBench(config, cores) {
    using enum ElementType;
    constexpr std::uint64_t bytes = 32 * 1024;
    for (const auto& [name, address] : {std::pair{"a", 0x0U}, {"b", 0x10100U}, {"c", 0x20000U}}) {
      chip.declare({name + std::string("h"), Position::veccalc, f16, address, bytes});
      chip.load(chip.declare({name, Position::veccalc, f32, address, bytes}),
                std::vector<std::byte>(bytes, std::byte{0x3c}));
    }
    chip.load(chip.declare({"offsets", Position::veccalc, u32, 0x8000, 4096}), std::vector<std::byte>(4096));
    tensor("x", Position::gm, f32, 16384, {1, 2, 3});
    tensor("y", Position::gm, f32, 16384, {4});
    run(program);
    profile = estimate(chip.record(), config, &timeline);
  }

  double busy(Pipe pipe) const { return profile.busy_cycles[static_cast<unsigned>(pipe)]; }
  double stalled(Pipe pipe, Stall stall) const {
    return profile.stall_cycles[static_cast<unsigned>(pipe)][static_cast<unsigned>(stall)];
  }

  Profile profile;
  Timeline timeline;
};

// Pieces that have no byte in common, and what each takes alone.
inline const std::string add = "vadd.f32 c, a, b, repeat=10\n";
inline const std::string other_add = "vadd.f32 c[1024], a, b, repeat=10\n";
inline const std::string load = "copy.f32 a[4096], x, count=1024\n";
inline const std::string other_load = "copy.f32 a[5120], x[1024], count=1024\n";
inline const std::string store = "copy.f32 y, c[4096], count=1024\n";
inline const std::string drain = "pipe_barrier all\n";
inline constexpr std::uint64_t add_cycles = 10 + 22, load_cycles = 32 + 500, store_cycles = 64 + 100;

inline std::string flag(std::string_view pipes) {
  return fmt::format("set_flag {0}, 0\nwait_flag {0}, 0\n", pipes);
}
inline std::string loop(std::uint64_t trips, const std::string& body) {
  return fmt::format("loop {} as i\n{}end\n", trips, body);
}
inline std::string on_core(unsigned core, const std::string& body) {
  return fmt::format("on_core {}\n{}end\n", core, body);
}

}  // namespace vusim::timed
