// Packages
vusim_isa_pkg.sv
vusim_unit_pkg.sv
vusim_lane_float_pkg.sv
vusim_lane_integer_pkg.sv
vusim_lane_pkg.sv
vusim_reduce_pkg.sv

// The datapath
vusim_lane_decoder.sv
vusim_element.sv
vusim_lane.sv
vusim_lane_array.sv
vusim_reduce_node.sv
vusim_reducer.sv
vusim_block_filler.sv
vusim_datapath.sv

// The UB
vusim_ub_bank.sv
vusim_ub_group.sv
vusim_ub_arbiter.sv
vusim_ub.sv

// The pipeline
vusim_decode.sv
vusim_issue.sv
vusim_sequencer.sv
vusim_walker.sv
vusim_interlock.sv
vusim_address_gen.sv
vusim_read_stage.sv
vusim_operands.sv
vusim_result_layout.sv
vusim_write_stage.sv
vusim_retire.sv
vusim_unit.sv
