#include "runtime/operators/kernel_library.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "runtime/operators/build_cache.h"
#include "runtime/operators/data_types.h"

namespace vusim::user {
namespace {

std::string key_macro(std::uint64_t key) {
  return fmt::format("#undef TILING_KEY_VAR\n#define TILING_KEY_VAR {}UL\n", key);
}

/// Macros, since kernels compare with them in `#if`.
std::string type_macros() {
  std::string text;
  for (const host::DataTypeFacts& type : host::data_types)
    text += fmt::format("#define {} {}\n", type.name, static_cast<int>(type.type));
  for (int format = 0; format < ge::FORMAT_RESERVED; ++format)
    text += fmt::format("#define FORMAT_{} {}\n", host::format_names[format], format);
  return text;
}

std::string slot_macros(const Slot& slot, std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  const DataType* type = find_data_type(slot.data_type);
  return fmt::format("#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n#define FORMAT_{0} {3}\n", name,
                     type != nullptr ? type->spelling : "float", slot.data_type, slot.format);
}

/// So that GET_TILING_DATA works with no host to describe the struct.
std::string struct_of(const std::vector<KernelArgument>& arguments) {
  std::string members;
  for (const KernelArgument& argument : arguments) {
    const auto* bytes = std::get_if<BytesArgument>(&argument.value);
    if (bytes == nullptr || bytes->fields.empty()) continue;
    members.clear();
    for (const auto& [name, type, count] : bytes->fields)
      members += fmt::format("{} {}{}; ", data_type_of(type).spelling, name,
                             count ? fmt::format("[{}]", *count) : "");
  }
  return members.empty() ? ""
                         : fmt::format(
                               "namespace vusim_case {{ struct RegisteredTilingData {{ {}}}; }}\nusing "
                               "vusim_case::RegisteredTilingData;\n",
                               members);
}

std::string with_template_arguments(const FoundEntry& entry, std::uint64_t key) {
  std::vector<std::string> arguments;
  arguments.reserve(entry.template_parameters.size());
  for (const bool is_type : entry.template_parameters) {
    const std::string value = fmt::format(
        "::vusim::template_key::unpack(declared_fields(::vusim::template_key::Anywhere{{}}), {}UL, {})", key,
        arguments.size());
    arguments.push_back(is_type ? fmt::format("::vusim::ascendc::TemplateType<{}>", value)
                                : fmt::format("::vusim::ascendc::TemplateValue{{{}}}", value));
  }
  return fmt::format("{}<{}>", entry.name, fmt::join(arguments, ", "));
}

std::string export_of(const std::string& function, std::string_view unselected = "\"\"") {
  return fmt::format(
      "extern \"C\" [[gnu::visibility(\"default\")]] void vusim_entry(::vusim::ascendc::Entry* vusim_result) "
      "{{\n"
      "  *vusim_result = ::vusim::ascendc::entry_of(&{0});\n"
      "  vusim_result->states_kind = VUSIM_STATES_KIND({0});\n"
      "  vusim_result->unselected = {1};\n}}\n",
      function, unselected);
}

ascendc::Entry load_entry(const Library& library, const UserKernel& kernel) {
  ascendc::Entry entry;
  reinterpret_cast<void (*)(ascendc::Entry*)>(load(build(library, kernel), "vusim_entry", RTLD_NOW, kernel))(
      &entry);
  return entry;
}

}  // namespace

std::filesystem::path build_host(const UserKernel& kernel, const OperatorFolder& folder) {
  // One host serves both archs.
  Library host{{}, folder.host_includes(), cc::Side::host, Arch::v2201};
  for (const std::filesystem::path& source : folder.host_sources()) host.units.push_back({source});
  return build(host, kernel);
}

std::string why_unselected(const HostPlan& plan, const ascendc::Entry& entry) {
  if (*entry.unselected == 0) return "";
  return fmt::format("ASCENDC_TPL_SEL lists no kernel for the tiling key {}, which stands for {}",
                     plan.tiling_key, entry.unselected);
}

ascendc::Entry load_source_kernel(const UserKernel& kernel, Arch arch) {
  const FoundEntry entry = find_source_entry(kernel);
  // A source may hold a host too, for which these names are enumerators.
  const bool compares_types = std::ranges::any_of(kernel.defines, [](const std::string& define) {
    return define.starts_with("ORIG_DTYPE_") || define.starts_with("FORMAT_");
  });
  const std::string before =
      key_macro(kernel.tiling_key) + (compares_types ? type_macros() : "") + struct_of(kernel.arguments);
  Library library{{}, {}, cc::Side::device, arch};
  for (const std::filesystem::path& source : kernel.sources)
    library.units.push_back({source, before, source == entry.source ? export_of(entry.name) : ""});
  return load_entry(library, kernel);
}

ascendc::Entry load_operator_kernel(const UserKernel& kernel, Arch arch, const OperatorFolder& folder,
                                    const HostPlan& plan) {
  const FoundEntry entry = folder.find_entry(plan.entry, plan.entry_file);
  std::string before = "#define VUSIM_OPERATOR_KERNEL\n#include \"kernel_tiling/kernel_tiling.h\"\n" +
                       plan.tiling_structs + key_macro(plan.tiling_key) + type_macros();
  for (std::string define : folder.kernel_defines()) {
    const std::size_t sign = define.find('=');
    before += "#define " + (sign != std::string::npos ? define.replace(sign, 1, " ") : define + " 1") + "\n";
  }
  before += "#define __bf16 bfloat16_t\n";
  for (const Slot& slot : plan.slots) {
    before += slot_macros(slot, slot.name);
    // An output with an input's name is known by this one too.
    if (std::ranges::count(plan.slots, slot.name, &Slot::name) > 1)
      before += slot_macros(slot, slot.name + "_ref");
  }
  const Unit unit =
      entry.template_parameters.empty()
          ? Unit{entry.source, before, export_of(std::string(renamed_prefix) + entry.name), entry.name}
          : Unit{entry.source, before,
                 export_of(with_template_arguments(entry, plan.tiling_key),
                           "::vusim::template_key::unselected.c_str()")};
  return load_entry({{unit}, folder.kernel_includes(), cc::Side::device, arch}, kernel);
}

}  // namespace vusim::user
