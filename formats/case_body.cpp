#include "formats/case_body.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/limits.h"
#include "formats/matrix.h"
#include "isa/assembler.h"
#include "isa/number.h"
#include "isa/spelling.h"
#include "model/global_memory.h"

namespace vusim {
namespace {

Position read_position(const Node& at) {
  constexpr std::array<std::string_view, 7> names{"gm", "ub", "vecin", "vecout", "veccalc", "a1", "b1"};
  constexpr std::array positions{Position::gm,      Position::veccalc, Position::vecin, Position::vecout,
                                 Position::veccalc, Position::a1,      Position::b1};
  return positions[at.choice("position", names)];
}

class Layout {
 public:
  std::uint64_t place(Position position, const Node* offset, std::uint64_t size) {
    const bool in_gm = position == Position::gm;
    std::uint64_t& end = in_gm ? gm_end_ : in_ub(position) ? ub_end_ : cube_end_;
    const std::uint64_t address = offset != nullptr
                                      ? offset->byte_count(0, limits::tensor_offset)
                                      : round_up(end, in_gm ? GlobalMemory::alignment : block_bytes);
    end = address + size;
    return address;
  }

 private:
  std::uint64_t gm_end_ = 0;
  std::uint64_t ub_end_ = 0;
  std::uint64_t cube_end_ = 0;
};

std::size_t index_of(std::string_view text, std::uint32_t line, std::uint32_t column) {
  std::size_t start = 0;
  for (; line > 1; --line) start = std::min(text.find('\n', start), text.size() - 1) + 1;
  return start + std::max<std::uint32_t>(column, 1) - 1;
}

std::vector<std::string_view> views_of(const std::vector<std::string>& names) {
  return {names.begin(), names.end()};
}

void check_inputs(const Node& case_entry, const KernelSignature& kernel,
                  std::span<const TensorDeclaration> tensors) {
  for (const TensorDeclaration& tensor : tensors) {
    if (std::ranges::find(kernel.outputs, tensor.name) != kernel.outputs.end()) {
      throw InputError(tensor.place, fmt::format("'{}' is an output of {}, so it is inferred, not declared",
                                                 tensor.name, kernel.name));
    }
    if (std::ranges::find(kernel.inputs, tensor.name) == kernel.inputs.end()) {
      throw InputError(tensor.place,
                       unknown_name(kernel.name + " input", tensor.name, views_of(kernel.inputs)));
    }
    if (tensor.position != Position::gm) {
      case_entry.at("tensors").at(tensor.name).at("at").fail("a kernel's inputs must be in gm");
    }
  }
  for (const std::string& input : kernel.inputs) {
    if (std::ranges::find(tensors, input, &TensorDeclaration::name) == tensors.end()) {
      case_entry.at("kernel").fail(fmt::format("{} needs the tensor '{}'; its inputs are {}", kernel.name,
                                               input, fmt::join(kernel.inputs, ", ")));
    }
  }
}

std::map<std::string, std::string> read_attrs(const Node& attrs, const KernelSignature& kernel) {
  if (kernel.attrs.empty() && !attrs.entries().empty()) {
    attrs.entries()[0].key.fail(kernel.name + " takes no attrs");
  }
  attrs.allow_keys(kernel.name + " attr", views_of(kernel.attrs));
  std::map<std::string, std::string> values;
  for (const auto& [key, value] : attrs.entries()) {
    const std::optional<int128> number = parse_integer(value.text());
    values[key.text()] = number ? fmt::format("{}", *number) : value.text();
  }
  return values;
}

}  // namespace

std::vector<TensorDeclaration> read_tensors(const Node& tensors, ContentsReader& reader) {
  std::vector<TensorDeclaration> declarations;
  declarations.reserve(tensors.entries().size());
  Layout layout;
  std::uint64_t total = 0;
  for (const auto& [name, entry] : tensors.entries()) {
    if (!is_identifier(name.text())) name.fail_expecting("a tensor's name, of letters, digits and '_'");
    auto [type, shape, contents] =
        reader.read(entry, read_form(entry, "tensor key", {"at", "offset", "scratch"}));
    const std::uint64_t size = bytes_of(type, element_count(shape));
    total += size;
    if (total > limits::tensor_bytes) {
      name.fail(fmt::format("the case's tensors pass the limit of {} GiB", limits::tensor_bytes >> 30));
    }

    TensorDeclaration& tensor = declarations.emplace_back(TensorDeclaration{.name = name.text(),
                                                                            .type = type,
                                                                            .shape = std::move(shape),
                                                                            .contents = std::move(contents),
                                                                            .place = name.place()});
    if (const Node* at = entry.find("at")) tensor.position = read_position(*at);
    if (const Node* scratch = entry.find("scratch")) tensor.scratch = scratch->boolean();
    tensor.address = layout.place(tensor.position, entry.find("offset"), size);
  }
  return declarations;
}

Program read_program(const Node& text, std::span<const Buffer> buffers) {
  if (!text.is_scalar()) text.fail_expecting("the program's text, as a block after `program: |`");
  try {
    Program program = assemble(text.text(), buffers, text.place().file, text.first_text_line());
    if (program.statements.empty()) text.fail("the program has no instruction");
    return program;
  } catch (const AssemblyError& error) {
    throw InputError(text.place_at(index_of(text.text(), error.line, error.column)), error.what());
  }
}

const KernelSignature& find_kernel(const Node& name, std::span<const KernelSignature> kernels) {
  std::vector<std::string_view> names;
  for (const KernelSignature& kernel : kernels) names.push_back(kernel.name);
  return kernels[name.choice("kernel", names)];
}

KernelCall read_kernel_call(const Node& case_entry, const KernelSignature& kernel,
                            std::span<const TensorDeclaration> tensors) {
  check_inputs(case_entry, kernel, tensors);
  KernelCall call{.name = kernel.name, .place = case_entry.at("kernel").place()};
  if (const Node* attrs = case_entry.find("attrs")) call.attrs = read_attrs(*attrs, kernel);
  if (const Node* tiling = case_entry.find("tiling")) {
    tiling->allow_keys("tiling key", {"tile_bytes", "buffers"});
    if (const Node* bytes = tiling->find("tile_bytes")) {
      call.largest_tile = bytes->is_scalar() && bytes->text() == "auto";
      if (!call.largest_tile) call.tile_bytes = bytes->byte_count();
    }
    if (const Node* buffers = tiling->find("buffers")) call.buffers = buffers->whole_number();
  }
  return call;
}

}  // namespace vusim
