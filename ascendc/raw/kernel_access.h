#pragma once

#include "ascendc/raw/locate.h"

namespace vusim::ascendc {

/// One load, store or copy by a kernel's own code. In GM or the UB it is issued as GetValue and SetValue are.
class KernelAccess {
 public:
  KernelAccess(Context& context, const char* file, AccessSite site)
      : context_(context), caller_({file, site.line}), site_(site) {}

  /// These two are for one element, which lies at `place` if that is given. They say whether they have made
  /// the access, which in the core's own memory they mostly leave to its code.
  bool load(const std::optional<Located>& place, RawPointer from, std::uint64_t& bits);
  bool store(const std::optional<Located>& place, RawPointer to, std::uint64_t bits);

  /// Bytes on their way, and which of them are undefined, counted from the first.
  struct Load {
    std::vector<std::byte> bytes;
    std::vector<UndefinedBytes::Stretch> undefined{};
    std::optional<Operand> source{};
  };
  Load load_all(RawPointer from, std::uint64_t size);
  void store_all(RawPointer to, const Load& load);
  /// Reports the first of its undefined bytes.
  void use(const Load& load);

 private:
  Memory* memory_of(const Operand& operand, std::uint64_t size) const;
  std::vector<UndefinedBytes::Stretch> undefined_in(const Operand& operand, std::uint64_t size) const;
  void use(const Carried& bytes) const;
  std::uint64_t get(const Operand& element) const;
  void set(const Operand& element, std::uint64_t bits) const;
  void follow_own_memory() const;

  Context& context_;
  Caller caller_;
  AccessSite site_;
};

}  // namespace vusim::ascendc
