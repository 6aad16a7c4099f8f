#include "rtl_bridge/verilate/design_builder.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "rtl_bridge/verilate/library_builder.h"
#include "rtl_bridge/verilate/shim/shim.h"

namespace vusim::rtl {
namespace {

using Announce = std::function<void(std::string_view)>;

/// The library stays loaded, so that an instance may outlive its factory.
const Shim& load(const std::filesystem::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* shim = library != nullptr ? dlsym(library, shim_symbol) : nullptr;
  if (shim == nullptr) {
    throw std::runtime_error(
        fmt::format("cannot load a built design: {}. Delete the file to have it rebuilt", dlerror()));
  }
  return *static_cast<const Shim*>(shim);
}

class VerilatedDesign final : public Design {
 public:
  explicit VerilatedDesign(const Shim& shim) : shim_(shim), instance_(shim.create(), shim.destroy) {}

  void cycle(const InputPins& inputs, OutputPins& outputs) override {
    if (const char* message = shim_.cycle(instance_.get(), &inputs, &outputs)) throw DesignAborted(message);
  }

  void start_waveform(const std::filesystem::path& file) override {
    // Verilator does not say when it cannot open the file.
    if (!std::ofstream(file)) {
      throw std::system_error(errno, std::generic_category(),
                              fmt::format("cannot write '{}'", file.string()));
    }
    if (const char* message = shim_.start_waveform(instance_.get(), file.c_str()))
      throw std::runtime_error(message);
  }

 private:
  const Shim& shim_;
  std::unique_ptr<void, void (*)(void*)> instance_;
};

class VerilatedFactory final : public DesignFactory {
 public:
  VerilatedFactory(DesignDescription description, Announce announce)
      : description_(std::move(description)),
        announce_(std::move(announce)),
        library_(build_library(description_, false, announce_)),
        plain_(load(library_.file)) {}

  std::unique_ptr<Design> instantiate(bool traceable) const override {
    return std::make_unique<VerilatedDesign>(traceable ? traceable_shim() : plain_);
  }
  const DesignAbilities& abilities() const override { return description_.abilities; }
  std::string name() const override { return description_.name; }
  std::string hash() const override { return library_.hash; }
  bool reports_mask() const override { return plain_.reports_mask; }

 private:
  /// Built only when asked for, since tracing makes a design much slower to compile.
  const Shim& traceable_shim() const {
    if (traceable_ == nullptr) {
      const BuiltLibrary library = build_library(description_, true, announce_);
      if (library.hash != library_.hash) {
        throw std::runtime_error(fmt::format("the sources of {} changed during the run", description_.name));
      }
      traceable_ = &load(library.file);
    }
    return *traceable_;
  }

  DesignDescription description_;
  Announce announce_;
  BuiltLibrary library_;
  const Shim& plain_;
  mutable const Shim* traceable_ = nullptr;
};

}  // namespace

std::unique_ptr<DesignFactory> build_design(const DesignDescription& description, const Announce& announce) {
  return std::make_unique<VerilatedFactory>(description, announce);
}

}  // namespace vusim::rtl
