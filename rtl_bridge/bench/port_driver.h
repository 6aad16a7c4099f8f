#pragma once

#include <filesystem>
#include <memory>
#include <random>
#include <span>

#include "rtl_bridge/lockstep/design.h"
#include "rtl_bridge/lockstep/expectation.h"
#include "rtl_bridge/lockstep/scoreboard.h"

namespace vusim::rtl {

struct Stimulus {
  double back_pressure = 0;  ///< the chance, in each cycle, of stalling the design's writes
  std::uint64_t seed = 1;
};

struct WaveformRequest {
  std::filesystem::path file;
  unsigned core = 0;
  std::uint64_t first_cycle = 0;
};

/// Is told of what crosses the design's ports.
class PortListener {
 public:
  virtual ~PortListener() = default;

  virtual void loaded(unsigned core, std::uint64_t cycle, std::uint32_t address, std::uint32_t byte_enables,
                      const BlockData& data) = 0;
  virtual void issued(unsigned core, std::uint64_t cycle, std::uint8_t id, const InstructionWord& word) = 0;
  virtual void wrote(unsigned core, const WriteEvent& event) = 0;
  virtual void retired(unsigned core, const RetireEvent& event) = 0;
};

/// Speaks the port contract to one instance of a design, and tells a scoreboard all that it answers. After a
/// divergence every call returns at once.
class PortDriver {
 public:
  struct Options {
    unsigned core = 0;
    Stimulus stimulus{};
    const WaveformRequest* waveform = nullptr;
    PortListener* listener = nullptr;
  };
  struct BlockAccess {
    std::uint32_t address;
    std::uint32_t byte_enables;  ///< 0 for a read
    BlockData data;
  };

  /// Resets the design.
  PortDriver(const DesignFactory& factory, const Options& options);

  /// Returns once the design has taken the instruction.
  void issue(const std::shared_ptr<Expectation>& expectation);
  void drain();
  /// Through the second port, with nothing in flight. Reads fill in their `data`.
  void access(std::span<BlockAccess> blocks);
  /// Lets a few cycles pass, in which the design must do nothing, or a waveform goes on past its divergence.
  void run_out();

  const Design& design() const { return *design_; }
  Scoreboard& scoreboard() { return scoreboard_; }
  bool diverged() const { return scoreboard_.divergence().has_value(); }
  std::uint64_t cycle() const { return cycle_; }
  /// With a vector instruction on offer or in flight.
  std::uint64_t busy_cycles() const { return busy_cycles_; }

 private:
  /// Runs cycles until `done`, which sees each one's outputs, says so, or the design has been silent for too
  /// long.
  template <class Done>
  void run(std::string_view waiting_for, Done done);
  void tick();
  void observe();

  const DesignFactory& factory_;
  Options options_;
  std::unique_ptr<Design> design_;
  Scoreboard scoreboard_;
  std::mt19937_64 random_;
  InputPins inputs_;
  OutputPins outputs_;
  std::shared_ptr<Expectation> offered_;
  std::array<bool, 256> is_vector_work_{};  // by tag
  unsigned vector_work_ = 0;
  std::uint64_t cycle_ = 0;
  std::uint64_t last_sign_of_life_ = 0;
  std::uint64_t busy_cycles_ = 0;
  bool aborted_ = false;
};

}  // namespace vusim::rtl
