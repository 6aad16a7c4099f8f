// The ways of making a case smaller. A cut only guesses: the search throws out what does not fail alike.
#pragma once

#include "conformance/shrink/search.h"

namespace vusim::conformance {

// program_cuts.cpp
void drop_cores(Search& search);
void drop_statements(Search& search);
/// Those that can only go together: a flag's set and wait, or a buffer's life in its queue.
void drop_partners(Search& search);
void shorten_loops(Search& search);

// prefix_cut.cpp
/// Replaces the start of the program by the memory and the registers that it leaves.
void fold_prefix(Search& search);

// instruction_cuts.cpp
void simplify_instructions(Search& search);

// tensor_cuts.cpp
/// Lets GM tensors stay unwritten, so that the instructions that write them can go.
void excuse_outputs(Search& search);
void drop_tensors(Search& search);
void trim_tensors(Search& search);
void simplify_data(Search& search);

/// Moves the last iteration of the loop that opens at `opening` out, to just behind it.
void peel_last_iteration(std::vector<Statement>& statements, std::size_t opening);

}  // namespace vusim::conformance
