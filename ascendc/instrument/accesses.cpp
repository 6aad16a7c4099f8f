#include "ascendc/instrument/accesses.h"

#include "ascendc/instrument/globals.h"
#include "ascendc/instrument/kinds.h"
#include "ascendc/instrument/pointers.h"
#include "ascendc/instrument/statements.h"
#include "ascendc/instrument/watch.h"

namespace vusim::instrument {
namespace {

using ascendc::AccessSite;

struct Replacement {
  std::string_view function;
  Hook hook;
};
constexpr std::array<Replacement, 4> replacements{
    {{"memcpy", Hook::copy}, {"memmove", Hook::copy}, {"memset", Hook::fill}, {"memcmp", Hook::compare}}};

/// These read or write a buffer in code that was compiled elsewhere.
struct FileCall {
  std::string_view function;
  Hook hook;
  unsigned factors = 1;  ///< of its size, which are the arguments after it
};
constexpr std::array<FileCall, 8> file_calls{{{"fread", Hook::receive, 2},
                                              {"fwrite", Hook::send, 2},
                                              {"read", Hook::receive},
                                              {"write", Hook::send},
                                              {"pread", Hook::receive},
                                              {"pwrite", Hook::send},
                                              {"sgetn", Hook::receive},
                                              {"sputn", Hook::send}}};

/// Null if the arguments from `first` on are no such numbers.
tree product_of_arguments(const gcall* call, unsigned first, unsigned count) {
  tree product = number(1);
  for (unsigned nth = first; nth < first + count; ++nth) {
    if (nth >= gimple_call_num_args(call) || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_call_arg(call, nth))))
      return NULL_TREE;
    product = fold_build2(MULT_EXPR, uint64_type_node, product,
                          fold_convert(uint64_type_node, gimple_call_arg(call, nth)));
  }
  return product;
}

bool is_scalar(tree reference) { return is_gimple_reg_type(TREE_TYPE(reference)) && element_at(reference); }

/// What the reference reads or writes, at another address.
tree moved_to(tree pointer, tree reference) {
  tree moved =
      build2(MEM_REF, TREE_TYPE(reference), pointer, build_int_cst(reference_alias_ptr_type(reference), 0));
  TREE_THIS_VOLATILE(moved) = TREE_SIDE_EFFECTS(moved) = TREE_THIS_VOLATILE(reference);
  return moved;
}

tree temporary_for(tree reference) {
  tree temporary = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(reference)));
  TREE_ADDRESSABLE(temporary) = 1;
  suppress_warning(temporary);
  return temporary;
}

tree bits_of_value(tree value) {
  tree type = TREE_TYPE(value);
  if (!SCALAR_FLOAT_TYPE_P(type)) return value;
  return fold_build1(VIEW_CONVERT_EXPR, build_nonstandard_integer_type(TYPE_PRECISION(type), 1), value);
}

class Rewriter {
 public:
  Rewriter(tree function, gimple_seq& body, bool knows_ub)
      : author_(author_of(function)), knows_ub_(knows_ub), pointers_(body), at_(gsi_start(body)) {}

  void rewrite() {
    for (; !gsi_end_p(at_); gsi_next(&at_)) {
      gimple* const statement = gsi_stmt(at_);
      if (gimple_has_location(statement)) place_ = gimple_location(statement);
      if (auto* call = dyn_cast<gcall*>(statement)) {
        rewrite_call(call);
      } else if (gimple_assign_single_p(statement) && !gimple_clobber_p(statement)) {
        rewrite_assignment(statement);
      }
    }
  }

 private:
  Watch watch_of(tree reference) const { return instrument::watch_of(reference, author_, pointers_); }

  /// The address of a reference or the value of a pointer, and what it was derived from.
  struct Target {
    tree address;
    tree base;
    bool is_gm;
  };

  Target pointed_at(tree pointer) {
    return {pointer, pointers_.base_of(pointer), pointers_.is_declared_gm(pointer)};
  }

  Target target_of(Statements& made, tree reference) {
    tree pointer = pointer_of(reference);
    tree variable = get_base_address(reference);
    if (pointer == NULL_TREE) mark_addressable(variable);
    Target target =
        pointer != NULL_TREE ? pointed_at(pointer) : Target{nullptr, made.address(variable), false};
    target.address = made.address(reference);
    return target;
  }

  /// The arguments that every hook starts with. A library's code answers to the user's line that called it.
  std::vector<tree> arguments_for(const Target& target, ElementType type, unsigned flags = 0) const {
    static std::uint16_t sites = 0;
    flags |= (target.is_gm ? AccessSite::in_gm : 0) | (knows_ub_ ? AccessSite::knows_ub : 0);
    if (author_ != Author::user) flags |= AccessSite::in_library;
    AccessSite site{0, ++sites, type, static_cast<std::uint8_t>(flags)};
    if (author_ != Author::user) {
      return {target.address, target.base, declaration_of(Hook::calling_file),
              build2(BIT_IOR_EXPR, uint64_type_node, declaration_of(Hook::calling_line),
                     number(std::bit_cast<std::uint64_t>(site)))};
    }
    const expanded_location where = expand_location(place_);
    site.line = where.line;
    return {target.address, target.base, text_constant(where.file != nullptr ? where.file : ""),
            number(std::bit_cast<std::uint64_t>(site))};
  }

  /// The access keeps its statement, and goes to wherever the hook says. `stored` is null for a load.
  tree redirect(tree reference, Watch watch, tree stored, unsigned flags = 0) {
    Statements made(place_);
    const ElementType type = *element_at(reference);
    const Target target = target_of(made, reference);
    std::vector<tree> arguments = arguments_for(target, type, flags);
    if (stored != NULL_TREE) arguments.push_back(bits_of_value(stored));
    tree place = create_tmp_var(ptr_type_node);
    if (watch == Watch::for_undefined) made.assign(place, target.address);
    Statements asking(place_);
    asking.assign(place,
                  asking.call(sized(stored != NULL_TREE ? Hook::store1 : Hook::load1, type), arguments));
    add_when(watch, made, asking);
    made.insert_before(at_);
    return moved_to(place, reference);
  }

  static void add_when(Watch watch, Statements& made, const Statements& more) {
    watch == Watch::always ? made.add(more) : made.add_if(declaration_of(Hook::follows_undefined), more);
  }

  tree call_with_two(Statements& made, Hook hook, const Target& to, const Target& from, tree size,
                     ElementType type = ElementType::u8, unsigned flags = 0) const {
    std::vector<tree> arguments = arguments_for({from.address, from.base, from.is_gm}, type,
                                                flags | (to.is_gm ? AccessSite::to_gm : 0));
    arguments.insert(arguments.end(), {to.address, to.base, size});
    return made.call(hook, arguments);
  }

  void copy(Statements& made, tree to, tree from, bool is_followed) {
    tree size = tree_int_cst_lt(size_of(to), size_of(from)) ? size_of(to) : size_of(from);
    const ElementType type = element_at(to) && element_at(from) ? *element_at(from) : ElementType::u8;
    call_with_two(made, Hook::copy, target_of(made, to), target_of(made, from), size, type,
                  is_followed ? AccessSite::is_followed : 0);
  }

  /// These two put a temporary in place of what is no single element. Of a bit field, its whole struct is
  /// moved.
  tree loaded(tree reference) {
    tree whole = is_bit_field(reference) ? TREE_OPERAND(reference, 0) : reference;
    tree temporary = temporary_for(whole);
    Statements made(place_);
    copy(made, temporary, whole, false);
    made.insert_before(at_);
    return within(temporary, reference);
  }

  tree to_be_stored(tree reference) {
    tree whole = is_bit_field(reference) ? TREE_OPERAND(reference, 0) : reference;
    tree temporary = temporary_for(whole);
    Statements before(place_);
    if (whole != reference) copy(before, temporary, whole, true);
    before.insert_before(at_);
    copy(after_, whole, temporary, true);
    return within(temporary, reference);
  }

  static tree within(tree temporary, tree reference) {
    if (!is_bit_field(reference)) return temporary;
    tree field = copy_node(reference);
    TREE_OPERAND(field, 0) = temporary;
    return field;
  }

  void finish_statement() { std::exchange(after_, Statements(place_)).insert_after(at_); }

  /// Puts new statements in place of the present one, of which there must be some.
  void replace_with(const Statements& made) {
    made.insert_before(at_);
    gsi_replace(&at_, gimple_build_nop(), false);
  }

  /// One element that goes into a variable of its own is about to be used.
  bool is_followed_into(tree to) const {
    return watch_of(to) != Watch::never && !(DECL_P(to) && element_at(to));
  }

  bool is_only_copied(const gimple* load) const {
    tree value = gimple_assign_lhs(load);
    const gimple* const next = load->next;
    return TREE_CODE(value) == SSA_NAME && next != nullptr && gimple_assign_single_p(next) &&
           gimple_assign_rhs1(next) == value && is_followed_into(gimple_assign_lhs(next)) &&
           is_scalar(gimple_assign_lhs(next));
  }

  void rewrite_assignment(gimple* statement) {
    tree to = gimple_assign_lhs(statement);
    tree from = gimple_assign_rhs1(statement);
    const Watch writes = watch_of(to);
    const Watch reads = watch_of(from);
    if (writes == Watch::never && reads == Watch::never) return;
    after_ = Statements(place_);
    if (!is_gimple_reg_type(TREE_TYPE(to))) return rewrite_aggregate(statement, writes, reads);

    if (reads != Watch::never && is_scalar(from)) {
      const unsigned flags = is_only_copied(statement) ? AccessSite::is_followed : 0;
      gimple_assign_set_rhs_from_tree(&at_, redirect(from, reads, NULL_TREE, flags));
    } else if (reads == Watch::always) {
      gimple_assign_set_rhs_from_tree(&at_, loaded(from));
    } else if (writes != Watch::never && is_scalar(to)) {
      gimple_assign_set_lhs(statement, redirect(to, writes, from));
    } else if (writes == Watch::always) {
      gimple_assign_set_lhs(statement, to_be_stored(to));
    }
    finish_statement();
  }

  void rewrite_aggregate(gimple* statement, Watch writes, Watch reads) {
    tree to = gimple_assign_lhs(statement);
    tree from = gimple_assign_rhs1(statement);
    if (content_of(TREE_TYPE(to)) != Content::data) return;
    Statements made(place_);
    if (TREE_CODE(from) == CONSTRUCTOR && CONSTRUCTOR_NELTS(from) == 0) {
      std::vector<tree> arguments = arguments_for(target_of(made, to), ElementType::u8);
      arguments.insert(arguments.end(), {integer_zero_node, size_of(to)});
      made.call(Hook::fill, arguments);
    } else if (can_take_address(to) && can_take_address(from)) {
      copy(made, to, from, is_followed_into(to));
    } else {
      if (reads != Watch::never) gimple_assign_set_rhs_from_tree(&at_, loaded(from));
      if (writes != Watch::never) gimple_assign_set_lhs(statement, to_be_stored(to));
      return finish_statement();
    }
    if (writes == Watch::always || reads == Watch::always) return replace_with(made);
    // Doing it twice does no harm, and the optimiser sees the plain copy.
    after_.add_if(declaration_of(Hook::follows_undefined), made);
    finish_statement();
  }

  static bool can_take_address(tree operand) {
    if (!is_in_memory(operand) || !tree_fits_uhwi_p(size_of(operand))) return false;
    tree base = get_base_address(operand);
    return base != NULL_TREE && (VAR_P(base) || TREE_CODE(base) == PARM_DECL || TREE_CODE(base) == MEM_REF);
  }

  void rewrite_call(gcall* call) {
    tree callee = gimple_call_fndecl(call);
    if (gimple_call_internal_p(call) || (callee != NULL_TREE && replace_call(call, callee))) return;
    after_ = Statements(place_);
    for (unsigned nth = 0; nth < gimple_call_num_args(call); ++nth) {
      tree argument = gimple_call_arg(call, nth);
      const Watch watch = watch_of(argument);
      if (watch == Watch::always || (watch != Watch::never && element_at(argument)))
        gimple_call_set_arg(call, nth, loaded(argument));
    }
    tree result = gimple_call_lhs(call);
    if (watch_of(result) == Watch::always && !TREE_ADDRESSABLE(TREE_TYPE(result)))
      gimple_call_set_lhs(call, to_be_stored(result));
    if (callee != NULL_TREE && author_ == Author::user && author_of(callee) != Author::user)
      announce_call(call, callee);
    finish_statement();
  }

  bool replace_call(gcall* call, tree callee) {
    constexpr std::string_view prefix = "__builtin_";
    std::string_view name = name_of(callee);
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    const auto* found = std::ranges::find(replacements, name, &Replacement::function);
    if (found == replacements.end() || gimple_call_num_args(call) != 3 || !DECL_EXTERNAL(callee))
      return false;
    tree first = gimple_call_arg(call, 0);
    tree second = gimple_call_arg(call, 1);
    if (!may_be_users(first, author_, pointers_) && !may_be_users(second, author_, pointers_)) return false;

    Statements made(place_);
    tree result = NULL_TREE;
    if (found->hook == Hook::fill) {
      std::vector<tree> arguments = arguments_for(pointed_at(first), ElementType::u8);
      arguments.insert(arguments.end(), {second, gimple_call_arg(call, 2)});
      result = made.call(Hook::fill, arguments);
    } else {
      result = call_with_two(made, found->hook, pointed_at(first), pointed_at(second),
                             gimple_call_arg(call, 2), ElementType::u8, AccessSite::is_followed);
    }
    tree wanted = gimple_call_lhs(call);
    if (wanted == NULL_TREE) return replace_with(made), true;
    result = made.value(fold_convert(TREE_TYPE(wanted), result));
    made.insert_before(at_);
    gsi_replace(&at_, gimple_build_assign(wanted, result), false);
    return true;
  }

  /// Before a library is given a pointer to what may be the device's data.
  void announce_call(const gcall* call, tree callee) {
    for (unsigned nth = 0; nth < gimple_call_num_args(call); ++nth) {
      tree argument = gimple_call_arg(call, nth);
      if (!may_point_to_device(argument)) continue;
      Statements made(place_);
      const std::vector<tree> site = arguments_for({argument, argument, false}, ElementType::u8);
      const auto* const known = std::ranges::find(file_calls, name_of(callee), &FileCall::function);
      if (tree size =
              known != file_calls.end() ? product_of_arguments(call, nth + 1, known->factors) : NULL_TREE) {
        made.call(known->hook, {argument, site[2], site[3], size});
      } else {
        made.assign(declaration_of(Hook::calling_file), made.value(fold_convert(ptr_type_node, site[2])));
        made.assign(declaration_of(Hook::calling_line), number(expand_location(place_).line));
      }
      return made.insert_before(at_);
    }
  }

  Author author_;
  bool knows_ub_;
  Pointers pointers_;
  gimple_stmt_iterator at_;
  location_t place_ = DECL_SOURCE_LOCATION(current_function_decl);
  Statements after_{place_};  // what follows the present statement
};

}  // namespace

void hook_accesses(tree function, bool knows_ub) {
  gimple_seq body = gimple_body(function);
  const std::vector<tree> globals = globals_used_in(body);
  Rewriter(function, body, knows_ub).rewrite();
  enlist(globals, function, body);
  gimple_set_body(function, body);
}

}  // namespace vusim::instrument
