#pragma once

#include "ascendc/instrument/hooks.h"

namespace vusim::instrument {

/// New statements, which stand for one of the user's and have its place in the source.
class Statements {
 public:
  explicit Statements(location_t place) : place_(place) {}

  /// A constant or a register that holds the expression's value.
  tree value(tree expression);
  tree address(tree reference) { return value(build_fold_addr_expr(unshare_expr(reference))); }
  void assign(tree to, tree from);
  /// Gives the result, if there is one. Each argument is converted to its parameter's type.
  tree call(Hook hook, const std::vector<tree>& arguments);
  void add(const Statements& more) { gimple_seq_add_seq(&sequence_, more.sequence_); }
  /// Only if the value is not 0.
  void add_if(tree condition, const Statements& more);

  void insert_before(gimple_stmt_iterator& at) const { gsi_insert_seq_before(&at, placed(), GSI_SAME_STMT); }
  /// `at` moves on to the last of them.
  void insert_after(gimple_stmt_iterator& at) const {
    gsi_insert_seq_after(&at, placed(), GSI_CONTINUE_LINKING);
  }

 private:
  void add(gimple* statement) { gimple_seq_add_stmt(&sequence_, statement); }
  gimple_seq placed() const;

  location_t place_;
  gimple_seq sequence_ = nullptr;
};

}  // namespace vusim::instrument
