// 32 bits of the datapath: one 32-bit element, or two narrower ones.
//
// All the work hangs below the clock edge and valid_i, so that an idle lane costs a simulator nothing. The
// inputs are public because that stops Verilator from folding each instance's wiring into its code, which it
// could then no longer share between the instances.
module vusim_lane (
    input logic                     clk_i,
    input logic                     valid_i  /*verilator public_flat_rd*/,
    input vusim_lane_pkg::control_t control_i  /*verilator public_flat_rd*/,

    // Elements lie side by side from bit 0, in the operands and in the result, where a compare's are one bit.
    input  logic [31:0] a_i  /*verilator public_flat_rd*/,
    input  logic [31:0] b_i  /*verilator public_flat_rd*/,
    input  logic [31:0] d_i  /*verilator public_flat_rd*/,
    input  logic [ 1:0] selector_i  /*verilator public_flat_rd*/,
    output logic [31:0] result_o
);
  /*verilator no_inline_module*/

  // From here up an f32 has no fraction, or is no number.
  localparam logic [30:0] FirstWholeSingle = 31'h4b00_0000;

  // `n` is a as an integer.
  function automatic logic [31:0] float_result(logic single, logic src_single, logic [31:0] a, logic [31:0] b,
                                               logic [31:0] d, logic [31:0] n);
    logic [31:0] x, operand;
    logic result_single;
    x = a;
    if (control_i.from_integer && !(control_i.to_integer && a[30:0] >= FirstWholeSingle)) begin
      x = vusim_lane_float_pkg::from_integer(single, control_i.round, n);
    end
    if (control_i.multiply && (!control_i.leaky || vusim_lane_float_pkg::sign_of(single, a))) begin
      operand = control_i.addend_is_b ? d : b;
      x = vusim_lane_float_pkg::multiply(single, single && !control_i.widens, x, src_single, operand);
      // Nothing is fused: the product is rounded, and saturates, by itself.
      if (control_i.add) x = vusim_lane_float_pkg::settle(single, control_i.saturate, x);
    end
    if (control_i.add) begin
      operand = control_i.addend_is_b ? b : d;
      x = vusim_lane_float_pkg::add(single, x, operand ^ vusim_lane_float_pkg::with_sign(single, control_i.subtract, '0));
    end
    if (control_i.extreme) begin
      operand = control_i.relu ? 32'b0 : b;
      if (vusim_lane_float_pkg::second_wins(single, control_i.minimum, x, operand)) x = operand;
    end
    if (control_i.absolute) x = 32'(vusim_lane_float_pkg::magnitude_of(single, x));
    if (control_i.resize) x = vusim_lane_float_pkg::resize(single, control_i.round, x);
    result_single = single != control_i.resize;
    float_result = vusim_lane_float_pkg::settle(result_single, control_i.saturate, x);
  endfunction

  function automatic logic [31:0] integer_result(logic clamp, logic signed [63:0] a, logic [31:0] b);
    logic signed [63:0] x, operand;
    x = a;
    operand = vusim_lane_integer_pkg::widen(control_i.src_type, b);
    if (control_i.multiply) x = 64'($signed(a[31:0])) * 64'($signed(operand[31:0]));
    else if (control_i.add) x = a + (control_i.subtract ? -operand : operand);
    x = vusim_lane_integer_pkg::fit(control_i.dst_type, clamp, x);
    if (control_i.relu) operand = '0;
    if (control_i.extreme && (operand < x) == control_i.minimum) x = operand;
    integer_result = x[31:0];
  endfunction

  // One element, in the low bits. `wide` says that it may be a 32-bit one; without it, synthesis drops the
  // logic for those.
  function automatic logic [31:0] element(logic wide, logic [31:0] a, logic [31:0] b, logic [31:0] d, logic selected);
    logic src_single, clamp, round_shift;
    logic signed [63:0] n;
    src_single = wide && control_i.src_type == vusim_isa_pkg::TypeF32;
    if (control_i.to_integer) n = vusim_lane_float_pkg::to_integer(src_single, control_i.round, a);
    else n = vusim_lane_integer_pkg::widen(control_i.src_type, a);

    case (control_i.unit)
      vusim_lane_pkg::UnitFloat: element = float_result(wide && control_i.single, src_single, a, b, d, n[31:0]);
      vusim_lane_pkg::UnitInteger: begin
        // An infinity has no low bits to keep.
        clamp = control_i.saturate || (control_i.to_integer && vusim_lane_float_pkg::is_infinite(src_single, a));
        element = integer_result(clamp, n, b);
      end
      vusim_lane_pkg::UnitCompare: begin
        if (control_i.src_type == vusim_isa_pkg::TypeS32) element = 32'(a == b);
        else element = 32'(vusim_lane_float_pkg::compare(src_single, control_i.compare, a, b));
      end
      vusim_lane_pkg::UnitShiftLeft: element = vusim_lane_integer_pkg::shift_left(control_i.src_type, n, b[5:0]);
      vusim_lane_pkg::UnitShiftRight: begin
        round_shift = control_i.round_shift && vusim_lane_integer_pkg::is_signed(control_i.src_type);
        element = vusim_lane_integer_pkg::shift_right(round_shift, n, b[5:0]);
      end
      vusim_lane_pkg::UnitAnd: element = a & b;
      vusim_lane_pkg::UnitOr: element = a | b;
      vusim_lane_pkg::UnitNot: element = ~a;
      vusim_lane_pkg::UnitSelect: element = selected ? a : b;
      vusim_lane_pkg::UnitMoveA: element = a;
      vusim_lane_pkg::UnitMoveB: element = b;
      default: element = '0;
    endcase
  endfunction

  function automatic logic [31:0] lane(logic [31:0] a, logic [31:0] b, logic [31:0] d, logic [1:0] selector);
    logic [31:0] first;
    logic [15:0] second;
    first = element(1'b1, a, b, d, selector[0]);
    lane = first;
    if (control_i.paired) begin
      second = 16'(element(1'b0, control_i.widens ? 32'(a[15:8]) : a >> 16, control_i.scalar ? 32'(b[15:0]) : b >> 16,
                           d >> 16, selector[1]));
      if (control_i.unit == vusim_lane_pkg::UnitCompare) lane = {30'b0, second[0], first[0]};
      else if (control_i.narrows) lane = {16'b0, second[7:0], first[7:0]};
      else lane = {second, first[15:0]};
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) result_o <= lane(a_i, b_i, d_i, selector_i);
  end
endmodule
