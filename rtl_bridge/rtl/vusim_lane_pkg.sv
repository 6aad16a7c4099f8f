// What the decoder tells the lanes.
package vusim_lane_pkg;

  // Where a lane's result comes from.
  localparam logic [3:0] UnitFloat = 4'd0;
  localparam logic [3:0] UnitInteger = 4'd1;
  localparam logic [3:0] UnitCompare = 4'd2;
  localparam logic [3:0] UnitShiftLeft = 4'd3;
  localparam logic [3:0] UnitShiftRight = 4'd4;
  localparam logic [3:0] UnitAnd = 4'd5;
  localparam logic [3:0] UnitOr = 4'd6;
  localparam logic [3:0] UnitNot = 4'd7;
  localparam logic [3:0] UnitSelect = 4'd8;
  localparam logic [3:0] UnitMoveA = 4'd9;
  localparam logic [3:0] UnitMoveB = 4'd10;

  typedef struct packed {
    logic [3:0] unit;
    logic [3:0] src_type;
    logic [3:0] dst_type;
    logic [2:0] round;
    logic [2:0] compare;
    logic       round_shift;
    logic       saturate;     // the one saturation mode that governs this result
    logic       paired;       // a lane holds two elements, as no type is wider than 16 bits
    logic       widens;       // the sources fill only the low half of a lane
    logic       narrows;      // the result does
    logic       scalar;       // the scalar stands in for b

    // The steps that the float and integer units take a through, in this order. Any may be left out.
    logic to_integer;
    logic from_integer;
    logic single;        // the floats from here on are f32
    logic multiply;      // by b, or by d if b is the addend
    logic leaky;         // multiplies only what has its sign bit set
    logic add;           // d, or b
    logic addend_is_b;
    logic subtract;
    logic extreme;       // the maximum of that and b
    logic minimum;
    logic relu;          // with 0 for b
    logic absolute;
    logic resize;        // to the other float format
  } control_t;

endpackage
