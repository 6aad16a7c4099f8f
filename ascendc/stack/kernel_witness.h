#pragma once

#include <span>
#include <vector>

#include "ascendc/context.h"
#include "ascendc/stack/variables.h"
#include "model/findings/witness.h"

namespace vusim::ascendc {

/// While it lives, the chip's findings get their callers and variables from the kernel's stack.
class KernelWitness final : public Witness {
 public:
  KernelWitness(Chip& chip, std::span<const std::optional<Context>> contexts);
  KernelWitness(const KernelWitness&) = delete;
  KernelWitness& operator=(const KernelWitness&) = delete;
  ~KernelWitness() override;

  void examine(Finding& finding) override;
  void look() override { variables_ = users_variables(); }
  std::optional<Variable> variable_for(BufferId buffer, std::uint64_t address) const override;
  std::optional<std::string> name_of_queue(std::int64_t number) const override;

 private:
  std::optional<Variable> name_in_gm(BufferId id, std::uint64_t address) const;
  std::optional<std::string> name_by_queue(BufferId id) const;
  std::optional<std::string> name_by_scratch(BufferId id) const;
  std::optional<std::string> name_by_tensor(BufferId id) const;
  template <class Kind, class Test>
  std::optional<std::string> first_name(Test fits) const;

  Chip& chip_;
  std::span<const std::optional<Context>> contexts_;
  std::vector<UsersVariable> variables_;
};

}  // namespace vusim::ascendc
