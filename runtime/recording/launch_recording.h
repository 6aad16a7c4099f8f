// A wave of a kernel's launch, kept as a program case that needs neither its source nor its host.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "io/files/spool.h"
#include "model/chip.h"
#include "suite/suite.h"

namespace vusim::ascendc {

class LaunchRecording final : public Observer {
 public:
  /// Observes the chip, which has not run yet.
  explicit LaunchRecording(Chip& chip);

  /// Writes NAME.yaml, and beside it a file for each GM tensor that had contents. Throws InputError.
  void save(const std::filesystem::path& folder, const std::string& name) const;
  /// Forgets the wave that it has.
  void begin_next_wave();

  void called(Core& core, const Step& step) override;
  void issued(Core& core, const Step& step) override;
  void retired(Core& /*core*/, const Step& /*step*/) override {}

 private:
  LaunchRecording(Chip& chip, unsigned first_core);

  void keep(unsigned core, Instruction instruction);
  void keep_contents(const Operand& operand, Run bytes);
  BufferId tensor_for(const Operand& operand, ElementType type, Run bytes);
  void write_program(const TextSink& sink) const;

  Chip* chip_;
  unsigned first_core_ = 0;
  std::set<std::uint32_t> signals_;  // that this wave has given
  Spool spool_;
  std::vector<std::vector<Spool::Extent>> lines_;  // by core
  std::vector<TensorDeclaration> tensors_;
  std::vector<Buffer> buffers_;  // the same
  /// A program's tensor has one type, so a buffer becomes a tensor for each type that it is used as.
  std::map<std::tuple<Position, std::uint64_t, std::uint64_t, ElementType>, BufferId> ids_;
  std::set<std::string> names_;
  std::map<std::uint64_t, std::pair<BufferId, Spool::Extent>> contents_;  // by GM address; empty if undefined
};

}  // namespace vusim::ascendc
