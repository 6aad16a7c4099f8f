// One signed element.
`include "minivec_defs.svh"

module minivec_alu #(
  parameter int W = 16
) (
  input  logic [2:0]   op,
  input  logic         clamp,
  input  logic [W-1:0] a,
  input  logic [W-1:0] b,
  output logic [W-1:0] y
);
  // One adder serves all four arithmetic operations. Its extra bit is the true sign.
  logic [W:0] sum;
  logic       overflow, a_less;

  assign sum      = op == `MV_ADD ? {a[W-1], a} + {b[W-1], b} : {a[W-1], a} - {b[W-1], b};
  assign overflow = sum[W] != sum[W-1];
`ifdef MINIVEC_COMPARE_BUG
  assign a_less   = sum[W-1];  // wrong whenever a - b overflows
`else
  assign a_less   = sum[W];
`endif

  always_comb begin
    unique case (op)
      `MV_ADD, `MV_SUB: y = clamp && overflow ? {sum[W], {(W-1){~sum[W]}}} : sum[W-1:0];
      `MV_MAX:          y = a_less ? b : a;
      `MV_MIN:          y = a_less ? a : b;
      `MV_AND:          y = a & b;
      `MV_OR:           y = a | b;
      default:          y = b;
    endcase
  end
endmodule
