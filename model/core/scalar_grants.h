#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/chip.h"
#include "model/core/granted_window.h"
#include "model/core/scalar_window.h"

namespace vusim {

/// While one core issues nothing but scalar accesses, no buffer changes hands and no other pipe or core
/// starts anything. So when a source line comes round again, the operand, buffer and race rules are asked
/// once for a whole window of its tensor, and the line is granted their answer until anything else is issued.
/// The rules then learn which elements it touched.
///
/// Unless an observer needs every step, the kernel's code is also lent the window, and then accesses it
/// without issuing anything. In GM it is lent a cache line at a time, since the cache rules and the clock
/// have a say in each.
class ScalarGrants {
 public:
  /// For one source line's reads of one tensor, or its writes.
  struct Grant {
    const Core* core = nullptr;  ///< null while the slot is free
    SourceSite site{};
    Opcode op = Opcode::get_value;
    Operand tensor{};  ///< but for its address
    Memory* memory = nullptr;
    ScalarWindow window{};
    Elements line{};  ///< the part of a window in GM that is on loan
    /// Of the instructions that the window's marks stand for.
    std::uint64_t first_number = 0;
    std::uint64_t last_number = 0;
    std::uint64_t radius = 0;    ///< of the next window, in elements
    unsigned turns_to_skip = 0;  ///< before the slot is given a window, or to another line

    bool is_for(const Core& by, SourceSite at, const Operand& of) const {
      return core == &by && site == at && tensor.buffer == of.buffer && tensor.lease == of.lease &&
             tensor.type == of.type && tensor.position == of.position &&
             tensor.tensor_begin == of.tensor_begin && tensor.tensor_end == of.tensor_end;
    }
  };

  explicit ScalarGrants(Chip& chip) : chip_(chip) {}

  /// By GrantedWindow::slot_of.
  GrantedWindow* windows() { return lent_.data(); }
  /// The line's window in a tensor, if it has been lent one, with `first` set for that tensor.
  GrantedWindow* window_for(const Core& core, Opcode op, const Operand& tensor, SourceSite site);
  /// The same for an element in GM, whose cache line it lends if a grant leaves nothing to ask. It is then to
  /// be accessed through the window.
  GrantedWindow* window_in_gm(Core& core, Opcode op, const Operand& element, SourceSite site);

  /// Before a scalar access is issued. Returns the grant that covers it, if any.
  Grant* use(const Core& core, const Instruction& access);
  /// After one that broke no operand rule, with what `use` returned.
  void renew(Core& core, const Step& step, Grant* used);
  /// Before anything else happens on the chip.
  void withdraw() {
    if (core_ != nullptr) withdraw_all();
  }

 private:
  static constexpr std::size_t slots = 2 * GrantedWindow::slots;

  static std::size_t slot_of(Opcode op, SourceSite site, const Operand& tensor) {
    return GrantedWindow::slot_of(op == Opcode::set_value, site.line, tensor.buffer);
  }

  void apply_for_window(Core& core, const Step& step);
  void open_window(Core& core, const Step& step, Grant& grant);
  bool lend_line(unsigned slot, std::uint64_t address);
  void take_line_back(unsigned slot);
  void take_lines_back();
  bool may_lend(const Grant& grant) const;
  void lend_windows();
  void take_windows_back();
  void record_unissued();
  void tell_rules(Grant& grant);
  void withdraw_all();

  Chip& chip_;
  Core* core_ = nullptr;
  // A bit for each slot.
  std::uint32_t taken_ = 0;
  std::uint32_t with_window_ = 0;
  std::uint32_t on_loan_ = 0;  // in the UB
  std::uint32_t with_line_ = 0;
  std::uint64_t last_issued_ = 0;  // the core's instructions after this one were not issued
  std::uint64_t next_loan_ = 0;    // the instruction by which the last loan will have paid for itself
  std::array<GrantedWindow, slots> lent_{};
  std::array<Grant, slots> grants_{};
  std::vector<std::uint8_t> unread_;             // by address, within the windows that are lent for writing
  std::array<std::uint8_t, 64> unread_in_gm_{};  // which no rule looks at
};

}  // namespace vusim
