// What each family of the operation table does. An instruction's mask option has already reached the
// registers when one of these runs.
#pragma once

#include "conformance/golden/step.h"

namespace vusim::golden {

// elementwise.cpp
void run_elementwise(Step& step);
void run_dequantise(Step& step);

// selection.cpp
void run_compare(Step& step);
void run_compare_to_register(Step& step);
void run_select(Step& step);
void run_compare_mask(Step& step);

// reductions.cpp
void run_reduce_repeat(Step& step);
void run_reduce_block(Step& step);
void run_reduce_pair(Step& step);

// rearrangement.cpp
void run_vector_copy(Step& step);
void run_padding(Step& step);
void run_broadcast(Step& step);
void run_gather(Step& step);
void run_gather_block(Step& step);
void run_scatter(Step& step);
void run_gather_mask(Step& step);
void run_bilinear(Step& step);
void run_transpose(Step& step);
void run_list_transpose(Step& step);

// sorting.cpp
void run_sort(Step& step);
void run_merge(Step& step);
void run_proposal_field(Step& step);

// transfers.cpp
void run_copy(Step& step);
void run_copy_pad(Step& step);
void run_scalar_access(Step& step);

// control.cpp
void write_mask_option(Step& step);
void run_control(Step& step);

}  // namespace vusim::golden
