// One lane and its decoder: all the element-wise arithmetic, in a design that builds in seconds.
module lane_top (
    input  logic         clk_i,
    input  logic [511:0] instr_i,
    input  logic [ 31:0] a_i,
    input  logic [ 31:0] b_i,
    input  logic [ 31:0] d_i,
    output logic [ 31:0] result_o
);
  vusim_lane_pkg::control_t control;

  vusim_lane_decoder u_decoder (
      .instr_i,
      .control_o(control)
  );

  vusim_lane u_lane (
      .clk_i,
      .valid_i   (1'b1),
      .control_i (control),
      .a_i,
      .b_i       (control.scalar ? instr_i[vusim_isa_pkg::ScalarLsb+:vusim_isa_pkg::ScalarWidth] : b_i),
      .d_i,
      .selector_i('0),
      .result_o
  );
endmodule
