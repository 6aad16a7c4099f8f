// IEEE 754 arithmetic with subnormals. Each function serves both formats: a number is an f32 if its `single`
// is set, and otherwise an f16 in the low half, with the high half ignored on the way in and 0 on the way out.
//
// The large functions are marked no_inline_task, so that a simulation holds their code once.
package vusim_lane_float_pkg;

  // ---- Fields

  function automatic logic sign_of(logic single, logic [31:0] x);
    sign_of = x[single ? 31 : 15];
  endfunction

  function automatic logic [30:0] magnitude_of(logic single, logic [31:0] x);
    magnitude_of = 31'(x & (single ? 32'h7fff_ffff : 32'h7fff));
  endfunction

  function automatic logic [31:0] with_sign(logic single, logic sign, logic [30:0] magnitude);
    with_sign = single ? {sign, magnitude} : {16'b0, sign, magnitude[14:0]};
  endfunction

  function automatic logic [30:0] infinity(logic single);
    infinity = single ? 31'h7f80_0000 : 31'h7c00;
  endfunction

  function automatic logic [31:0] nan(logic single);
    nan = single ? 32'h7fff_ffff : 32'h7fff;
  endfunction

  function automatic logic is_nan(logic single, logic [31:0] x);
    is_nan = magnitude_of(single, x) > infinity(single);
  endfunction

  function automatic logic is_infinite(logic single, logic [31:0] x);
    is_infinite = magnitude_of(single, x) == infinity(single);
  endfunction

  function automatic logic is_zero(logic single, logic [31:0] x);
    is_zero = magnitude_of(single, x) == '0;
  endfunction

  // A finite number's magnitude is significand_of * 2 ** exponent_of.
  function automatic logic [23:0] significand_of(logic single, logic [30:0] x);
    significand_of = single ? {|x[30:23], x[22:0]} : {13'b0, |x[14:10], x[9:0]};
  endfunction

  function automatic logic signed [9:0] exponent_of(logic single, logic [30:0] x);
    logic [9:0] field;
    field = single ? 10'(x >> 23) : 10'(x[14:10]);
    exponent_of = (field == '0 ? 10'd1 : field) - (single ? 10'd150 : 10'd25);
  endfunction

  // ---- Rounding

  // The position of the highest 1.
  function automatic logic [5:0] leading_one(logic [47:0] x);
    logic [5:0] position;
    position = '0;
    for (int step = 32; step > 0; step = step / 2) begin
      position = position | (x >> (position | 6'(step)) != '0 ? 6'(step) : 6'd0);
    end
    leading_one = position;
  endfunction

  // magnitude / 2 ** distance, as a whole number. The distance is at least 1.
  function automatic logic [31:0] shift_and_round(logic [2:0] mode, logic sign, logic [47:0] magnitude,
                                                  logic [9:0] distance);
    logic [5:0] below_half;
    logic [32:0] kept;
    logic half, sticky, up;
    below_half = distance > 10'd49 ? 6'd48 : 6'(distance - 10'd1);
    kept = 33'(magnitude >> below_half);
    half = kept[0];
    sticky = (magnitude & ~({48{1'b1}} << below_half)) != '0;
    case (mode)
      vusim_isa_pkg::RoundFloor: up = (half | sticky) & sign;
      vusim_isa_pkg::RoundCeil: up = (half | sticky) & ~sign;
      vusim_isa_pkg::RoundRound: up = half;
      vusim_isa_pkg::RoundTrunc: up = 1'b0;
      vusim_isa_pkg::RoundOdd: up = (half | sticky) & ~kept[1];
      default: up = half & (sticky | kept[1]);
    endcase
    shift_and_round = kept[32:1] + 32'(up);
  endfunction

  // Whether a mode turns what is too large into an infinity, rather than the largest finite number.
  function automatic logic overflows_to_infinity(logic [2:0] mode, logic sign);
    case (mode)
      vusim_isa_pkg::RoundFloor: overflows_to_infinity = sign;
      vusim_isa_pkg::RoundCeil: overflows_to_infinity = ~sign;
      vusim_isa_pkg::RoundTrunc, vusim_isa_pkg::RoundOdd: overflows_to_infinity = 1'b0;
      default: overflows_to_infinity = 1'b1;
    endcase
  endfunction

  // The number that stands for magnitude * 2 ** exponent.
  function automatic logic [31:0] round(logic single, logic [2:0] mode, logic sign, logic [47:0] magnitude,
                                        logic signed [9:0] exponent);
    /*verilator no_inline_task*/
    logic signed [9:0] field, excess;
    logic [31:0] significand, encoded;
    // `excess` is the number of low bits that do not fit, and `field` the exponent field less one: adding the
    // significand's leading 1 makes up for that, and lets a carry out of the rounding raise the exponent.
    excess = 10'(leading_one(magnitude)) - (single ? 10'd23 : 10'd10);
    field = exponent + excess + (single ? 10'sd149 : 10'sd24);
    if (field < 10'sd0) begin
      excess = excess - field;
      field = '0;
    end
    if (excess > 10'sd0) significand = shift_and_round(mode, sign, magnitude, excess);
    else significand = 32'(magnitude) << 5'(-excess);
    encoded = (single ? 32'(field[8:0]) << 23 : 32'(field[8:0]) << 10) + significand;

    if (magnitude == '0) encoded = '0;
    else if (encoded >= 32'(infinity(single))) begin
      encoded = 32'(infinity(single)) - (overflows_to_infinity(mode, sign) ? 32'd0 : 32'd1);
    end
    round = with_sign(single, sign, encoded[30:0]);
  endfunction

  // The last step of every computed result: one NaN for all or, when saturating, no NaN and no infinity.
  function automatic logic [31:0] settle(logic single, logic saturate, logic [31:0] x);
    if (is_nan(single, x)) settle = saturate ? 32'b0 : nan(single);
    else settle = saturate && is_infinite(single, x) ? x - 32'd1 : x;
  endfunction

  // ---- Arithmetic, to nearest even

  function automatic logic [31:0] add(logic single, logic [31:0] a, logic [31:0] b);
    /*verilator no_inline_task*/
    logic [31:0] major, minor;
    logic [9:0] gap;
    logic [4:0] distance;
    logic [27:0] augend, addend, aligned, sum;
    logic opposed, sign;
    major = magnitude_of(single, a) < magnitude_of(single, b) ? b : a;
    minor = magnitude_of(single, a) < magnitude_of(single, b) ? a : b;
    opposed = sign_of(single, a) != sign_of(single, b);

    // Three more bits are enough, as the lowest remembers whether anything was shifted out.
    augend = 28'(significand_of(single, major[30:0])) << 3;
    addend = 28'(significand_of(single, minor[30:0])) << 3;
    gap = exponent_of(single, major[30:0]) - exponent_of(single, minor[30:0]);
    distance = gap > 10'd27 ? 5'd27 : gap[4:0];
    aligned = addend >> distance;
    aligned = aligned | 28'(aligned << distance != addend);
    sum = opposed ? augend - aligned : augend + aligned;
    sign = sign_of(single, major) && !(opposed && sum == '0);

    if (is_nan(single, major) || (opposed && is_infinite(single, minor))) add = nan(single);
    else if (is_infinite(single, major)) add = with_sign(single, sign, infinity(single));
    else begin
      add = round(single, vusim_isa_pkg::RoundRint, sign, 48'(sum), exponent_of(single, major[30:0]) - 10'sd3);
    end
  endfunction

  // The product and each factor have a format of their own.
  function automatic logic [31:0] multiply(logic single, logic a_single, logic [31:0] a, logic b_single,
                                           logic [31:0] b);
    /*verilator no_inline_task*/
    logic sign, infinite, zero;
    logic [47:0] product;
    logic signed [9:0] exponent;
    sign = sign_of(a_single, a) != sign_of(b_single, b);
    infinite = is_infinite(a_single, a) || is_infinite(b_single, b);
    zero = is_zero(a_single, a) || is_zero(b_single, b);
    product = 48'(significand_of(a_single, a[30:0])) * 48'(significand_of(b_single, b[30:0]));
    exponent = exponent_of(a_single, a[30:0]) + exponent_of(b_single, b[30:0]);

    if (is_nan(a_single, a) || is_nan(b_single, b) || (infinite && zero)) multiply = nan(single);
    else if (infinite) multiply = with_sign(single, sign, infinity(single));
    else multiply = round(single, vusim_isa_pkg::RoundRint, sign, product, exponent);
  endfunction

  // ---- Order

  // An unsigned number that grows with x, and has -0 just below +0.
  function automatic logic [31:0] rank_of(logic single, logic [31:0] x);
    rank_of = sign_of(single, x) ? {1'b0, ~magnitude_of(single, x)} : {1'b1, magnitude_of(single, x)};
  endfunction

  // Whether `second` is the maximum, or the minimum, of the two. A NaN beats a number, and `first` wins a tie.
  function automatic logic second_wins(logic single, logic minimum, logic [31:0] first, logic [31:0] second);
    /*verilator no_inline_task*/
    if (is_nan(single, first) || is_nan(single, second)) second_wins = !is_nan(single, first);
    else if (minimum) second_wins = rank_of(single, second) < rank_of(single, first);
    else second_wins = rank_of(single, second) > rank_of(single, first);
  endfunction

  function automatic logic compare(logic single, logic [2:0] mode, logic [31:0] a, logic [31:0] b);
    /*verilator no_inline_task*/
    logic equal, less, holds;
    equal = rank_of(single, a) == rank_of(single, b) || (is_zero(single, a) && is_zero(single, b));
    less = !equal && rank_of(single, a) < rank_of(single, b);
    case (mode)
      vusim_isa_pkg::CompareLt: holds = less;
      vusim_isa_pkg::CompareGt: holds = !less && !equal;
      vusim_isa_pkg::CompareEq: holds = equal;
      vusim_isa_pkg::CompareLe: holds = less || equal;
      vusim_isa_pkg::CompareGe: holds = !less;
      default: holds = !equal;
    endcase
    compare = holds && !is_nan(single, a) && !is_nan(single, b);
  endfunction

  // ---- Casts

  // x in the other format.
  function automatic logic [31:0] resize(logic single, logic [2:0] mode, logic [31:0] x);
    /*verilator no_inline_task*/
    logic sign;
    sign = sign_of(single, x);
    if (is_nan(single, x)) resize = nan(!single);
    else if (is_infinite(single, x)) resize = with_sign(!single, sign, infinity(!single));
    else resize = round(!single, mode, sign, 48'(significand_of(single, x[30:0])), exponent_of(single, x[30:0]));
  endfunction

  function automatic logic [31:0] from_integer(logic single, logic [2:0] mode, logic [31:0] n);
    logic [31:0] magnitude;
    magnitude = n[31] ? -n : n;
    from_integer = round(single, mode, n[31], 48'(magnitude), 10'sd0);
  endfunction

  // x as a whole number, with 0 for a NaN. From 2 ** 32 up only the sign and the low 32 bits are right, and the
  // result lies beyond every 32-bit range, which is all that clamping and wrapping need.
  function automatic logic signed [63:0] to_integer(logic single, logic [2:0] mode, logic [31:0] x);
    /*verilator no_inline_task*/
    logic signed [9:0] exponent;
    logic [47:0] significand;
    logic [63:0] magnitude;
    exponent = exponent_of(single, x[30:0]);
    significand = 48'(significand_of(single, x[30:0]));
    if (is_nan(single, x)) magnitude = '0;
    else if (exponent < 10'sd0) magnitude = 64'(shift_and_round(mode, sign_of(single, x), significand, -exponent));
    else magnitude = {31'b0, exponent > 10'sd8 || is_infinite(single, x), 32'(significand) << exponent[6:0]};
    to_integer = sign_of(single, x) ? -magnitude : magnitude;
  endfunction

endpackage
