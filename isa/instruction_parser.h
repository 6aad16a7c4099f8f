#pragma once

#include <span>
#include <string_view>

#include "isa/buffer.h"
#include "isa/line_scanner.h"
#include "isa/program.h"

namespace vusim {

/// Reads the rest of an instruction's line. `variables` are the names that offsets may use, by
/// Term::variable.
Statement parse_instruction(LineScanner& line, const LineScanner::Word& mnemonic,
                            std::span<const Buffer> buffers, std::span<const std::string_view> variables);

}  // namespace vusim
