// The arithmetic of one repeat. So far: the ports, and moves.
module vusim_datapath (
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          valid_i,
    input  logic [ 511:0] instr_i,
    input  logic [ 127:0] lanes_i,
    input  logic [2047:0] a_i,
    input  logic [2047:0] b_i,
    input  logic [2047:0] d_i,
    input  logic [ 127:0] selector_i,
    output logic [2047:0] result_o
);
  logic unused_inputs;
  assign unused_inputs = ^{instr_i, lanes_i, b_i, d_i, selector_i};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) result_o <= '0;
    else if (valid_i) result_o <= a_i;
  end
endmodule
