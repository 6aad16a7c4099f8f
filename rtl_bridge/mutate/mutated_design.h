// One build of a design that carries many mutants, each behind a switch. For a Backend with one of them:
//
//   const MutableSource source = read_source(description);
//   const MutatedDesign design(source, source.named({id}), {});
//   LockstepBackend backend({.design = [&](const MachineConfig&) { return design.with(id); }});
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rtl_bridge/lockstep/design.h"
#include "rtl_bridge/mutate/sites.h"

namespace vusim::rtl {

struct MutableSource {
  DesignDescription design;
  std::string text;  ///< all its SystemVerilog, preprocessed
  std::vector<Site> sites;

  /// Throws std::runtime_error for an id that it does not have.
  std::vector<Site> named(const std::vector<std::string>& ids) const;
};

/// Throws as build_design does.
MutableSource read_source(const DesignDescription& design);

/// A watched mutant leaves the design as it is, and turns itself off once its expression would have differed.
enum class Switch : std::uint8_t { off, on, watched };
using Switches = std::vector<Switch>;

class MutatedDesign {
 public:
  /// Drops the mutants that Verilator refuses. Throws as build_design does.
  MutatedDesign(const MutableSource& source, std::vector<Site> mutants,
                const std::function<void(std::string_view)>& announce);

  const std::vector<Site>& carried() const { return carried_; }
  /// Verilator's complaints, by id.
  const std::map<std::string, std::string>& dropped() const { return dropped_; }
  /// Among those carried. Throws std::runtime_error if it is not.
  std::size_t index_of(const std::string& id) const;

  /// The design with that one fault. Its instances cannot write waveforms.
  std::shared_ptr<const DesignFactory> with(const std::string& id) const;
  /// There is a switch for each mutant that is carried.
  std::shared_ptr<const DesignFactory> with_switches(std::shared_ptr<Switches> switches) const;

 private:
  void build(const MutableSource& source, const std::function<void(std::string_view)>& announce);
  void drop_refused(const MutableSource& source, std::vector<Site> suspects);

  std::vector<Site> carried_;
  std::map<std::string, std::string> dropped_;
  std::shared_ptr<const DesignFactory> factory_;
  Switch** socket_ = nullptr;  // where the library looks for its switches
};

}  // namespace vusim::rtl
