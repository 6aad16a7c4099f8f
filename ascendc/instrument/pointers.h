#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

/// The pointer that a reference to memory goes through; null if it names a variable itself.
tree pointer_of(tree reference);

/// Where the pointers of one function come from. A pointer's *base* is what it was derived from by
/// arithmetic. That says which buffer it is meant for, however far it has strayed.
class Pointers {
 public:
  /// `body` is flat, and must outlive this.
  explicit Pointers(gimple_seq& body);

  /// May add statements to the body, which keep a variable's base beside it.
  tree base_of(tree pointer);
  bool is_declared_gm(tree pointer) const;
  /// One that points at plain data.
  bool comes_from_parameter(tree pointer) const;

 private:
  /// Whether `test` holds for the pointer, for one that it is derived from, or for what supplied one of
  /// those.
  template <class Test>
  bool any_ancestor(tree pointer, Test test, std::unordered_set<tree>& seen) const;
  const std::vector<gimple*>& definitions_of(tree pointer) const;

  gimple_seq& body_;
  std::unordered_map<tree, std::vector<gimple*>> definitions_;
  std::unordered_map<tree, tree> bases_;
};

}  // namespace vusim::instrument
